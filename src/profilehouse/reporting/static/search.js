// The people search. PROFILEHOUSE comes from people-index.js, and reaches the page only as text.
"use strict";

(() => {
  const PAGE = 50;
  const TAGS = 4;
  const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", "’": "'" };
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase()
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter).trim().replace(/\s+/g, " ");

  // A term is a skill, repository or organization: its label, then its other spellings.
  const termsOf = (list) => list.map((names) => ({ label: names[0], keys: names.map(fold) }));
  const terms = {
    skill: termsOf(PROFILEHOUSE.skills),
    repo: termsOf(PROFILEHOUSE.repos),
    org: termsOf(PROFILEHOUSE.organizations),
  };
  const people = PROFILEHOUSE.people.map(([id, name, note, commits, latest, org, skill, repo]) => ({
    id, name, note, commits, latest,
    key: fold(name),
    terms: {
      org: org.map((index) => terms.org[index]),
      skill: skill.map((index) => terms.skill[index]),
      repo: repo.map((index) => terms.repo[index]),
    },
  }));
  const everyTerm = Object.values(terms).flat();

  const form = document.getElementById("search");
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

  function hasAny(person, wanted) {
    const isWanted = (term) => wanted.has(term);
    const { skill, repo, org } = person.terms;
    return wanted.size > 0 && (skill.some(isWanted) || repo.some(isWanted) || org.some(isWanted));
  }

  function narrowed(candidates, wanted, name) {
    wanted.forEach((term) => matched.add(term));
    return candidates.filter((person) => (name && person.key.includes(name)) || hasAny(person, wanted));
  }

  function matchingText(candidates, text) {
    const isOneTerm = everyTerm.some((term) => term.keys.includes(text));
    const words = isOneTerm ? [text] : text.split(" ");
    for (const word of words) {
      candidates = narrowed(candidates, termsMatching(everyTerm, word), word);
    }
    const isNamed = (person) => words.every((word) => startsWord(person.key, word));
    return [...candidates.filter(isNamed), ...candidates.filter((person) => !isNamed(person))];
  }

  function search() {
    matched = new Set();
    found = people;
    for (const field of Object.keys(terms)) {
      const text = fold(form.elements[field].value);
      if (text) found = narrowed(found, termsMatching(terms[field], text));
    }
    const text = fold(form.elements.q.value);
    if (text) found = matchingText(found, text);
    if (form.elements.order.value === "latest") {
      found = [...found].sort((one, other) => other.latest.localeCompare(one.latest));
    }
    results.replaceChildren();
    showMore();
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
    const { skill, repo } = person.terms;
    return element("li", "",
      element("div", "", link, ...note, element("p", "muted small", factsOf(person))),
      element("div", "tags", ...(skill.length ? tagsOf(skill) : [element("span", "muted small", "No skills known")])),
      element("div", "tags plain", ...tagsOf(repo)));
  }

  function showMore() {
    const shown = results.children.length;
    results.append(...found.slice(shown, shown + PAGE).map(rowOf));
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
    history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
  }

  const asked = new URLSearchParams(location.search);
  for (const field of ["q", "order", ...Object.keys(terms)]) {
    if (asked.has(field)) form.elements[field].value = asked.get(field);
  }
  for (const type of ["focusin", "input"]) {
    form.addEventListener(type, ({ target }) => target.list && suggest(target.name));
  }
  form.addEventListener("input", () => { search(); keepInAddress(); });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => showMore().querySelector("a").focus());
  search();
})();
