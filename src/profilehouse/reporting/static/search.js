// The people search. PROFILEHOUSE comes from people-index.js, and reaches the page only as text.
"use strict";

(() => {
  const PAGE = 50;
  const TAGS = 4;

  // A term is a skill, repository, organization or team: its label, then its other spellings.
  const termsOf = (list) => list.map((names) => ({ label: names[0], keys: names.map(fold) }));
  const terms = Object.fromEntries(["skill", "repo", "org", "team"]
    .map((kind) => [kind, termsOf(PROFILEHOUSE[kind])]));
  const held = (kind, places) => places.map((place) => terms[kind][place]);
  const people = PROFILEHOUSE.people.map((row) => {
    const [id, name, note, commits, latest, otherNames, org, skill, repo, lesser, team, used] = row;
    return {
      id, name, note, commits, latest, used,
      key: fold([name, ...otherNames].join(" ")),
      terms: {
        org: held("org", org),
        skill: held("skill", skill),
        repo: held("repo", repo),
        lesser: held("skill", lesser),
        team: held("team", team),
      },
    };
  });
  const everyTerm = Object.values(terms).flat();
  const everyKey = new Set(everyTerm.flatMap((term) => term.keys));

  const form = document.getElementById("search");
  const fields = Object.keys(terms).filter((field) => form.elements[field]);
  const results = document.getElementById("results");
  const more = document.getElementById("more");
  let found = [];
  let matched = new Set();

  const isLetter = (character) => /[\p{L}\p{N}]/u.test(character);

  function startsWord(key, text) {
    for (let at = key.indexOf(text); at >= 0; at = key.indexOf(text, at + 1)) {
      if (at === 0 || !isLetter(key[at - 1]) || !isLetter(text[0])) return true;
    }
    return false;
  }

  // A whole name means only itself: "Java" does not bring JavaScript, nor "C" everything.
  function termsMatching(candidates, text) {
    const exact = candidates.filter((term) => term.keys.includes(text));
    return new Set(exact.length ? exact
      : candidates.filter((term) => term.keys.some((key) => startsWord(key, text))));
  }

  function wantedIn(field, text) {
    const named = terms[field].filter((term) => term.label === text);
    const wanted = named.length ? new Set(named) : termsMatching(terms[field], fold(text));
    wanted.forEach((term) => matched.add(term));
    return wanted;
  }

  const partsOf = (text) => (everyKey.has(fold(text)) ? [text] : text.split(/[,;]/))
    .map((part) => part.trim()).filter(Boolean);

  // Several words that together name a term, such as "machine learning", stay together.
  function phrasesOf(text) {
    const words = fold(text).split(" ");
    const phrases = [];
    while (words.length) {
      let length = words.length;
      while (length > 1 && !everyKey.has(words.slice(0, length).join(" "))) length -= 1;
      phrases.push(words.splice(0, length).join(" "));
    }
    return phrases;
  }

  function matchingText(candidates, text) {
    const phrases = partsOf(text).flatMap(phrasesOf);
    for (const phrase of phrases) {
      const wanted = termsMatching(everyTerm, phrase);
      const isWanted = (term) => wanted.has(term);
      const name = phrase.replace(/^@(?=.)/, "");
      wanted.forEach((term) => matched.add(term));
      candidates = candidates.filter((person) => person.key.includes(name)
        || (wanted.size > 0 && Object.values(person.terms).some((own) => own.some(isWanted))));
    }
    const isNamed = (person) => phrases.every((phrase) => startsWord(person.key, phrase));
    return [...candidates.filter(isNamed), ...candidates.filter((person) => !isNamed(person))];
  }

  // As in the counts that link here, a bot has no skills.
  function matchingField(candidates, field, wanted, repos) {
    const termsHeld = (person) => {
      if (field !== "skill") return person.terms[field];
      if (person.note === "Bot") return [];
      if (!repos) return person.terms.skill;
      return Object.entries(person.used)
        .flatMap(([repo, skills]) => (repos.has(terms.repo[repo]) ? held("skill", skills) : []));
    };
    return candidates.filter((person) => termsHeld(person).some((term) => wanted.has(term)));
  }

  const ORDERS = {
    latest: (one, other) => other.latest.localeCompare(one.latest),
    commits: (one, other) => other.commits - one.commits,
  };

  function search(most = PAGE) {
    const { q, skill, repo, used, order } = form.elements;
    matched = new Set();
    found = people;
    used.parentElement.hidden = !(skill.value && repo.value);
    const repos = used.checked && repo.value.trim() ? wantedIn("repo", repo.value.trim()) : null;
    for (const field of fields) {
      for (const part of partsOf(form.elements[field].value)) {
        found = matchingField(found, field, wantedIn(field, part), repos);
      }
    }
    if (fold(q.value)) found = matchingText(found, q.value);
    if (order.value) found = [...found].sort(ORDERS[order.value]);
    results.replaceChildren();
    showMore(most);
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function tagsOf(own) {
    const ordered = [...own.filter((term) => matched.has(term)), ...own.filter((term) => !matched.has(term))];
    const tags = ordered.slice(0, TAGS).map((term) =>
      element(matched.has(term) ? "mark" : "span", "tag", term.label));
    return own.length > TAGS ? [...tags, element("span", "muted small", `+${own.length - TAGS}`)] : tags;
  }

  function factsOf({ terms: { org }, commits, latest }) {
    const month = latest && new Date(`${latest}-01`)
      .toLocaleDateString("en", { month: "short", year: "numeric", timeZone: "UTC" });
    return [
      org[0].label === "Unknown" ? "Organization unknown" : org[0].label,
      commits !== null && `${commits.toLocaleString("en")} commit${commits === 1 ? "" : "s"}`,
      month && `last active ${month}`,
    ].filter(Boolean).join(" · ");
  }

  function rowOf(person) {
    const link = Object.assign(element("a", "name", person.name), { href: `people/${person.id}.html` });
    const note = person.note ? [" ", element("span", "badge", person.note)] : [];
    const { lesser, repo } = person.terms;
    const skill = [...new Set([...person.terms.skill, ...lesser.filter((term) => matched.has(term))])];
    return element("li", "",
      element("div", "", link, ...note, element("p", "muted small", factsOf(person))),
      element("div", "tags", ...(skill.length ? tagsOf(skill) : [element("span", "muted small", "No skills known")])),
      element("div", "tags plain", ...tagsOf(repo)));
  }

  function showMore(most) {
    const shown = results.children.length;
    results.append(...found.slice(shown, shown + most).map(rowOf));
    more.hidden = results.children.length === found.length;
    const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "person" : "people"}`;
    document.getElementById("count").textContent = !found.length
      ? "Nobody matches. Try fewer words, or clear a field."
      : more.hidden ? count : `${count}, the first ${results.children.length} shown`;
    return results.children[shown];
  }

  function suggest(field) {
    const text = fold(form.elements[field].value);
    const near = terms[field].filter((term) => term.keys.some((key) => key.includes(text)));
    form.elements[field].list.replaceChildren(...near.slice(0, PAGE).map((term) => new Option(term.label)));
  }

  // The address keeps the search, so that Back returns to it and it can be bookmarked.
  function keepInAddress() {
    const filled = [...new FormData(form)].filter(([, value]) => value);
    remember({ shown: PAGE }, `?${new URLSearchParams(filled)}`);
  }

  const asked = new URLSearchParams(location.search);
  for (const field of ["q", "order", ...fields]) {
    if (asked.has(field)) form.elements[field].value = asked.get(field);
  }
  form.elements.used.checked = asked.has("used");
  for (const type of ["focusin", "input"]) {
    form.addEventListener(type, ({ target }) => target.list && suggest(target.name));
  }
  form.addEventListener("input", () => { search(); keepInAddress(); });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    showMore(PAGE).querySelector("a").focus();
    remember({ shown: results.children.length });
  });
  search(recall("shown"));
})();
