// The commits behind a statement. The address says which, and each repository's come from a script.
"use strict";

const logs = new Map();
const addCommits = (repo, log) => logs.set(repo, log);

(async () => {
  const { repos, people, teams, narrowed } = COMMIT_INDEX;
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const members = asked.person ? [Number(asked.person)] : asked.team ? teams.find(([name]) => name === asked.team)?.[1] ?? [] : null;
  const wanted = new Set(members);

  const load = (repo) => new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: `commits/${repo}.js` });
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });

  function commitsOf(repo) {
    const { words, commits } = logs.get(repo) ?? { words: [], commits: [] };
    const named = (places) => places.map((place) => words[place]);
    return commits.map(([sha, day, subject, credited, author, isCounted, org, tool, request, folders, skills, terms, coauthors, reviewers, mergers, sentences]) => ({
      repo, sha, day, subject, credited, author, isCounted, request, coauthors, reviewers, mergers, sentences,
      org: words[org], tool: words[tool], folders: named(folders), skills: named(skills), terms: named(terms),
    }));
  }

  function peopleOf({ credited, author, coauthors, reviewers, mergers }) {
    const director = credited === author ? [] : [credited];
    const roles = { author: [author], director, coauthor: coauthors, reviewer: reviewers, merger: mergers };
    return asked.role === "any" ? Object.values(roles).flat() : roles[asked.role] ?? [credited, author];
  }
  const isIn = (folder, area) => !area || folder === area || folder.startsWith(`${area}/`);
  const TESTS = {
    month: (commit, month) => commit.day?.startsWith(month),
    since: (commit, since) => commit.day >= since,
    until: (commit, until) => commit.day && commit.day <= until,
    skill: (commit, skill) => commit.skills.includes(skill),
    term: (commit, term) => commit.terms.includes(term),
    folder: (commit, area) => commit.folders.some((folder) => isIn(folder, area)),
    org: (commit, org) => (commit.org ?? "") === org,
    ai: (commit) => commit.tool,
    sha: (commit, listed) => listed.split(",").some((start) => commit.sha?.startsWith(start)),
    sentence: (commit, sentence) => commit.sentences.includes(sentence),
  };
  const tests = Object.entries(TESTS).filter(([name]) => name in asked);
  // A commit that is in several forks is listed once, and a bot's only on the bot's own list.
  const isWanted = (one) => (members ? wanted.has(one) : !people[one]?.[2]);
  const fits = (commit) => (asked.sentence || asked.sha || ((asked.repo || commit.isCounted) && peopleOf(commit).some(isWanted)))
    && tests.every(([name, test]) => test(commit, asked[name]));

  const personLink = (id) => people[id] && link(`people/${id}.html`, people[id][0]);
  const repoLink = (id) => repos[id] && link(`repos/${id}.html`, repos[id][0]);
  const forgeLink = (href, text, className) => Object.assign(link(href, text, className), { rel: "noreferrer" });
  const requestLink = (repo, number) => forgeLink(`${repos[repo][1]}${repos[repo][2]}${number}`, `#${number}`);

  // A number in a copy's subject is of the repository that the commit came from.
  function subjectOf({ repo, subject, isCounted }) {
    const url = repos[repo][1];
    const [, before, number] = (url && isCounted && subject?.match(/^(.*)\(#(\d+)\)$/s)) || [];
    return number ? [`${before}(`, requestLink(repo, number), ")"] : [subject ?? "(no subject)"];
  }

  function rowOf(commit) {
    const { repo, sha, day, credited, tool, request, subject } = commit;
    const url = repos[repo][1];
    const hash = sha && (url ? forgeLink(`${url}/commit/${sha}`, sha.slice(0, 9), "path")
      : Object.assign(element("span", "path", sha.slice(0, 9)), { title: sha }));
    const isNumbered = url && request && !subject?.endsWith(`(#${request})`);
    const facts = [hash, isNumbered && requestLink(repo, request), day && dateText(day), personLink(credited), !asked.repo && repoLink(repo),
      tool && `${credited === commit.author ? "with" : "written by"} ${tool}`];
    return element("li", "", element("div", "", element("bdi", "", ...subjectOf(commit))),
      element("div", "muted small", ...joined(facts, " · ")));
  }

  function description() {
    const did = { director: "that an agent wrote for", coauthor: "co-authored by", reviewer: "reviewed by", merger: "merged by", any: "written, reviewed or merged by" }[asked.role] ?? "by";
    const parts = [
      asked.sentence ? ["behind a sentence about ", personLink(asked.person)]
        : asked.person && [`${did} `, personLink(asked.person) ?? "somebody who is not in this report"],
      !members && asked.role === "author" && ["that people wrote"],
      asked.sha && ["behind a sentence of the digest"],
      asked.team && [`${did} the team ${asked.team}`],
      "org" in asked && [`made for ${asked.org || "no known organization"}`],
      asked.folder && ["under ", element("span", "path", `${asked.folder}/`)],
      asked.repo && ["in ", repoLink(asked.repo) ?? "a repository that is not in this report"],
      asked.month && [`in ${dateText(asked.month)}`],
      asked.since && [`from ${dateText(asked.since)}`],
      asked.until && [`to ${dateText(asked.until)}`],
      asked.skill && [`that show ${asked.skill}`],
      asked.term && [`whose files or subjects show ${asked.term}`],
      "ai" in asked && ["that declare an AI tool"],
    ];
    return ["Commits ", ...joined(parts, " ").flat(), ", the newest first.",
      "folder" in asked && " Moving, reformatting, reverting and releasing are no work on a folder, and are left out.",
      narrowed && " Only those that this report’s people wrote are here."];
  }

  document.querySelector(".heading p").replaceChildren(...description().filter(Boolean));
  const chosen = (asked.repo ? [asked.repo] : members?.flatMap((id) => people[id]?.[1] ?? []) ?? Object.keys(repos))
    .map(Number).filter((repo) => repos[repo]);
  const needed = [...new Set(chosen)];
  await Promise.all(needed.map(load));
  const commits = needed.flatMap((repo) => commitsOf(repo).filter(fits));
  if (needed.length > 1) commits.sort((one, other) => (one.day < other.day) - (one.day > other.day));

  const input = document.getElementById("words");
  const show = paged(document.getElementById("commits"), document.getElementById("more"), rowOf, 100);
  function filter() {
    const text = fold(input.value);
    const found = !text ? commits
      : commits.filter((commit) => (commit.key ??= fold(`${commit.subject ?? ""} ${commit.sha ?? ""}`)).includes(text));
    const lacking = needed.filter((repo) => !logs.has(repo)).map((repo) => `commits/${repo}.js`);
    document.getElementById("count").textContent = counted(found.length, "commit")
      + (lacking.length ? `. More are in ${lacking.join(", ")}, which this copy of the report lacks.` : "");
    show(found);
  }
  input.value = recall("words") ?? "";
  input.addEventListener("input", () => { remember({ words: input.value, commits: null }); filter(); });
  filter();
  returnToPlace();
})();
