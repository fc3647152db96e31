// The search page: its form, and a row with the evidence for each result.
"use strict";

(() => {
  const PAGE = 50;
  const TAGS = 4;
  const byId = (id) => document.getElementById(id);
  const form = byId("search");
  const ids = new Set(matching.people.map((person) => person.id));
  const commitsLink = (text, asked) => link(`commits.html?${new URLSearchParams(asked)}`, text);

  function tagsOf(rows, className, none) {
    const labels = [...new Set(rows.map(({ term }) => term.label))];
    return element("div", className, ...labels.slice(0, TAGS).map((label) => element("span", "tag", label)),
      labels.length > TAGS && element("span", "muted small", `+${labels.length - TAGS}`),
      !labels.length && none && element("span", "muted small", none));
  }

  // Such as "132 commits in acme/tide, the last in Aug 2026". A page gives months, or nothing.
  function amountOf({ commits, reviews, months, latest, isRanked }, asked, where) {
    const anyPart = (text) => commitsLink(text, { ...asked, role: "any" });
    const amounts = joined([
      commits && commitsLink(counted(commits, "commit"), asked),
      reviews && anyPart(counted(reviews, "review or merge", "reviews or merges")),
    ], " and ");
    const other = isRanked ? anyPart("co-authored commits") : months ? counted(months, "active month") : where ? "listed" : "named";
    return [...(amounts.length ? amounts : [other]), where, latest && `, the last in ${dateText(latest)}`];
  }

  function evidenceOf({ person: { id: person }, evidence, repos }) {
    const line = (label, ...rest) => element("li", "", element("mark", "tag", label), " ", ...rest);
    const placed = new Set(evidence.filter((row) => row.repo).map((row) => row.term));
    const skillLine = (row) => line(row.term.label, ...amountOf(row,
      { person, repo: row.repo?.id, [row.isRanked ? "term" : "skill"]: row.term.label }, row.repo ? ` in ${row.repo.label}` : " on their profile"));
    const folderLine = ({ folder, why }) => line(`${folder.area}/`,
      commitsLink(why, { person, repo: folder.repo.id, folder: folder.area, role: "any" }));
    const lines = [
      ...evidence.filter((row) => row.repo || !placed.has(row.term)).map((row) => (row.folder ? folderLine : skillLine)(row)),
      ...repos.filter(({ term }) => !evidence.some((row) => (row.folder ?? row).repo === term)).map((row) => line(row.term.label, ...amountOf(row, { person, repo: row.term.id }))),
    ];
    const more = lines.length > TAGS && element("li", "muted", `and ${lines.length - TAGS} more`);
    return lines.length ? element("ul", "evidence small", ...lines.slice(0, TAGS), more) : null;
  }

  function personRow(found) {
    const { id, name, note, org, commits, latest, skills, repos } = found.person;
    const facts = [
      org.label === "Unknown" ? "Organization unknown" : org.label,
      commits !== null && counted(commits, "commit"),
      latest && `last active ${dateText(latest)}`,
    ];
    const evidence = evidenceOf(found);
    return element("li", "",
      element("div", "", link(`people/${id}.html`, name, "name"), note && " ", note && element("span", "badge", note),
        element("p", "muted small", ...joined(facts, " · "))),
      evidence ?? tagsOf(skills, "tags", "No skills known"),
      !evidence && tagsOf(repos, "tags plain"));
  }

  function folderRow({ repo, area, lines, experts }) {
    const names = experts.slice(0, 3).map(([id, name]) => (ids.has(id) ? link(`people/${id}.html`, name) : element("bdi", "", name)));
    const facts = [link(`repos/${repo.id}.html`, repo.label), lines !== null && counted(lines, "line")];
    return element("li", "",
      element("div", "", Object.assign(commitsLink(`${area}/`, { repo: repo.id, folder: area }), { className: "path" }),
        element("div", "muted small", ...joined(facts, " · "))),
      element("div", "evidence", ...(names.length ? ["Ask ", ...joined(names, ", ")] : ["It has no expert."])));
  }

  const showPeople = paged(byId("results"), byId("more"), personRow, PAGE);
  const showFolders = paged(byId("folders"), byId("more-folders"), folderRow, 3);
  const ORDERS = {
    name: (one, other) => one.person.key.localeCompare(other.person.key),
    latest: (one, other) => other.person.latest.localeCompare(one.person.latest),
    commits: (one, other) => other.person.commits - one.person.commits,
  };
  const filled = () => [...new FormData(form)].filter(([, value]) => value);

  function search() {
    const asked = Object.fromEntries(filled());
    form.elements.used.parentElement.hidden = !(asked.skill && asked.repo);
    form.elements.main.parentElement.hidden = !asked.skill;
    const { people, folders } = matching.search({ ...asked, used: asked.skill && asked.used, main: asked.skill && asked.main });
    if (asked.order) people.sort(ORDERS[asked.order]);
    const bots = people.filter(({ person }) => person.isBot);
    showPeople([...people.filter(({ person }) => !person.isBot), ...bots]);
    showFolders(folders);
    byId("folders").closest("section").hidden = !folders.length;
    byId("folder-count").textContent = counted(folders.length, "folder");
    byId("count").textContent = !people.length ? "Nobody matches. Try fewer words. For a file or a rare word, run “profilehouse experts”."
      : counted(people.length - bots.length, "person", "people") + (bots.length ? `, then ${counted(bots.length, "bot")}` : "");
  }

  function suggest({ name, value, list }) {
    const text = fold(value);
    const near = matching.terms[name].filter((term) => !term.isWord && term.keys.some((key) => key.includes(text)));
    list.replaceChildren(...near.slice(0, PAGE).map((term) => new Option(term.label)));
  }

  const given = new URLSearchParams(location.search);
  for (const field of form.elements) {
    if (field.type === "checkbox") field.checked = given.has(field.name);
    else if (given.has(field.name)) field.value = given.get(field.name);
  }
  for (const type of ["focusin", "input"]) {
    form.addEventListener(type, ({ target }) => target.list && suggest(target));
  }
  // The address keeps the search, so that Back returns to it and it can be bookmarked.
  form.addEventListener("input", () => {
    remember({ results: null, folders: null }, `?${new URLSearchParams(filled())}`);
    search();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  search();
})();
