// What a search means, and who fits it best. PROFILEHOUSE comes from people-index.js.
"use strict";

const matching = (() => {
  const KINDS = ["skill", "repo", "org", "team"];
  const FILLERS = new Set("a and at expert experts for from in knows of on the who with".split(" "));

  // Quotation marks and a leading @ mean nothing, in what is asked and in what is searched.
  const keyOf = (text) => fold(text.replace(/["“”„«»]/g, " ")).replace(/(^| )['@]+(?=[^ ])|'(?= |$)/g, "$1");

  // A term is a skill, repository, organization or team: its label, its page, and its other names.
  const terms = Object.fromEntries(KINDS.map((kind) => [kind, PROFILEHOUSE[kind]
    .map(([label, id, ...others]) => ({ label, id, keys: [label, ...others].map(keyOf) }))]));
  const everyKey = new Set(Object.values(terms).flat().flatMap((term) => term.keys));
  const people = PROFILEHOUSE.people.map(([id, name, note, isGone, commits, latest, otherNames, org, teams, repos, skills]) => ({
    id, name, note, isGone, commits, latest, isBot: note === "Bot",
    key: keyOf([name, ...otherNames].join(" ")),
    org: terms.org[org],
    teams: teams.map((team) => terms.team[team]),
    repos: repos.map(([repo, score, commits, months, latest]) => ({ term: terms.repo[repo], score, commits, months, latest })),
    skills: skills.map(([skill, repo, score, commits, months, latest, isMain]) =>
      ({ term: terms.skill[skill], repo: terms.repo[repo], score, commits, months, latest, isMain })),
  }));
  const folders = PROFILEHOUSE.folders.map(([repo, area, lines, experts]) => ({
    repo: terms.repo[repo], area, lines, experts,
    key: fold(`/${terms.repo[repo].label}/${area}`),
    last: fold(area.split("/").at(-1)),
  }));

  const isLetter = (character = "") => /[\p{L}\p{N}]/u.test(character);

  // As the start of a word, or with `isWhole` only as whole words.
  function hasWord(key, text, isWhole) {
    for (let at = key.indexOf(text); at >= 0; at = key.indexOf(text, at + 1)) {
      const starts = !isLetter(key[at - 1]) || !isLetter(text[0]);
      if (starts && !(isWhole && isLetter(key[at + text.length]))) return true;
    }
    return false;
  }

  function foldersFor(text, isWhole) {
    if (!text.includes("/")) return folders.filter(({ last }) => hasWord(last, text, isWhole));
    const path = `/${text.replace(/^\.?\/+|\/+$/g, "")}`;
    const named = folders.filter(({ key }) => key.endsWith(path));
    return named.length ? named : folders.filter(({ key }) => key.includes(path));
  }

  // One thing that is asked for. A whole name means all that have it, of any kind, and nothing
  // that only contains it: "grafana" is a skill and a company, and "java" is no JavaScript.
  function wishFor(text, kinds, isFree) {
    const key = keyOf(text);
    const isWhole = kinds.some((kind) => terms[kind].some((term) => term.keys.includes(key)));
    const fits = (term) => (isWhole ? term.keys.includes(key) : term.keys.some((own) => hasWord(own, key)));
    const wish = Object.fromEntries(KINDS.map((kind) => {
      const labelled = isFree ? [] : terms[kind].filter((term) => term.label === text);
      return [kind, new Set(!kinds.includes(kind) ? [] : labelled.length ? labelled : terms[kind].filter(fits))];
    }));
    const near = isFree && key.length > 1 ? foldersFor(key, isWhole) : [];
    // The skill R is nobody's initial.
    return { ...wish, key, isWhole, folders: near, isName: isFree && !(isWhole && key.length === 1) };
  }

  const partsOf = (text) => (everyKey.has(keyOf(text)) ? [text] : text.split(/[,;]/))
    .map((part) => part.trim()).filter(keyOf);

  // Several words that together name a term, such as "machine learning", stay together.
  function phrasesOf(text) {
    const words = keyOf(text).split(" ");
    const phrases = [];
    while (words.length) {
      let length = words.length;
      while (length > 1 && !everyKey.has(words.slice(0, length).join(" "))) length -= 1;
      phrases.push(words.splice(0, length).join(" "));
    }
    const meant = phrases.filter((phrase) => !FILLERS.has(phrase));
    const isName = people.some((person) => hasWord(person.key, phrases.join(" ")));
    return meant.length && !isName ? meant : phrases;
  }

  // Each person's folders among these, the largest first.
  function expertsOf(near) {
    const experts = new Map();
    for (const folder of near) {
      folder.experts.forEach(([id, , why], place) => {
        if (!experts.has(id)) experts.set(id, { folder, why, score: (folder.lines ?? 1) / (place + 1) });
      });
    }
    return experts;
  }

  const sum = (rows) => rows.reduce((total, row) => total + row.score, 0);

  // `asked` has the text of each field. `used` and `main` narrow what counts as having a skill.
  function search(asked) {
    const wishes = [
      ...partsOf(asked.q ?? "").flatMap(phrasesOf).map((phrase) => wishFor(phrase, KINDS, true)),
      ...KINDS.flatMap((kind) => partsOf(asked[kind] ?? "").map((part) => wishFor(part, [kind], false))),
    ];
    const repos = new Set(wishes.flatMap((wish) => (wish.isWhole || !wish.isName ? [...wish.repo] : [])));
    const isThere = ({ repo }) => !repos.size || repos.has(repo);
    const counts = (row) => (row.isMain || !asked.main) && (!asked.used || isThere(row));
    const typed = wishes.filter((wish) => wish.isName && !(wish.isWhole && wish.repo.size));
    const near = [...new Set(typed.flatMap((wish) => wish.folders))]
      .filter((folder) => isThere(folder) && typed.every((wish) => wish.folders.includes(folder) || hasWord(folder.key, wish.key, wish.isWhole)));
    for (const wish of wishes) wish.experts = expertsOf(wish.isWhole ? [] : wish.folders.filter(isThere));
    // Beside a subject, the name of a repository says only where, even if it is a skill too.
    const subjects = wishes.filter((wish) => (wish.skill.size || wish.experts.size) && !(wish.isWhole && wish.repo.size));

    const isNamed = (person, wish) => wish.isName && hasWord(person.key, wish.key, wish.isWhole);
    const fits = (person, wish) => wish.org.has(person.org) || wish.experts.has(person.id)
      || (wish.isName && (wish.isWhole ? isNamed(person, wish) : person.key.includes(wish.key)))
      || person.teams.some((team) => wish.team.has(team))
      || person.repos.some(({ term }) => wish.repo.has(term))
      || (!person.isBot && person.skills.some((row) => wish.skill.has(row.term) && counts(row)));

    function judged(person) {
      const skillsFor = (wish) => person.skills.filter((row) => wish.skill.has(row.term));
      const scoreOf = (wish) => (wish.skill.size ? sum(skillsFor(wish).filter(isThere)) : wish.experts.get(person.id)?.score ?? 0);
      const own = person.repos.filter(({ term }) => wishes.some((wish) => wish.repo.has(term)));
      const skills = (subjects.length ? subjects : wishes).flatMap(skillsFor);
      const there = skills.filter(isThere);
      const least = subjects.length ? Math.min(...subjects.map(scoreOf)) : 0;
      return {
        person, repos: own, skills: there.length ? there : skills,
        folders: wishes.map((wish) => wish.experts.get(person.id)).filter(Boolean),
        // As in `experts`, the active come first, and of several subjects the least shown decides.
        strength: [
          typed.length > 0 && typed.every((wish) => !wish.skill.size && isNamed(person, wish)),
          least > 0,
          wishes.length > 0 && !person.isGone,
          least,
          sum(own), sum(skills), wishes.length ? sum(person.repos) : 0,
        ],
      };
    }

    const stronger = (one, other) => {
      const place = one.strength.findIndex((figure, at) => figure !== other.strength[at]);
      return place < 0 ? 0 : other.strength[place] - one.strength[place];
    };
    const found = people.filter((person) => !(asked.present && person.isGone) && wishes.every((wish) => fits(person, wish)))
      .map(judged);
    return { people: found.sort(stronger), folders: near.sort((one, other) => other.lines - one.lines) };
  }

  return { terms, people, search };
})();
