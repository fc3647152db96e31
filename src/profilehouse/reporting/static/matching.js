// What a search means, and who fits it best. PROFILEHOUSE comes from people-index.js.
"use strict";

const matching = (() => {
  const KINDS = ["skill", "repo", "org", "team"];
  const FILLERS = new Set("a and at expert experts for from in knows of on the who with".split(" "));

  // Quotation marks and a leading @ mean nothing, in what is asked and in what is searched.
  const keyOf = (text) => fold(text.replace(/["“”„«»]/g, " ")).replace(/(^| )['@]+(?=[^ ])|'(?= |$)/g, "$1");

  // A term is a skill, repository, organization or team, with its other names. Among the skills
  // are words of paths, which count only when they are typed whole.
  const terms = Object.fromEntries(KINDS.map((kind) => [kind, PROFILEHOUSE[kind].map(([label, id, ...others], place) =>
    ({ label, id, place, isWord: kind === "skill" && id === 1, keys: [label, ...others].map(keyOf) }))]));
  const everyKey = new Set(Object.values(terms).flat().flatMap((term) => term.keys));
  const languages = new Set(PROFILEHOUSE.languages.map(keyOf));
  const people = PROFILEHOUSE.people.map(([id, name, note, isGone, commits, latest, otherNames, org, teams, repos, skills]) => ({
    id, name, note, isGone, commits, latest, isBot: note === "Bot",
    key: keyOf([name, ...otherNames].join(" ")),
    org: terms.org[org],
    teams: teams.map((team) => terms.team[team]),
    repos: repos.map(([repo, score, commits, months, latest]) => ({ term: terms.repo[repo], score, commits, months, latest })),
    // As in `experts`, a card's month weighs like one new commit.
    skills: skills.map(([skill, repo, commits, months, latest]) =>
      ({ term: terms.skill[skill], repo: terms.repo[repo], score: months ?? 0, isExpert: months > 1, commits, months, latest })),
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

  const singular = (key) => key.replace(/(?<=[a-z]{2}[a-hj-rtv-z])s$/, "");

  // One thing that is asked for. A whole name means all that have it, of any kind, and nothing
  // that only contains it: "grafana" is a skill and a company, and "java" is no JavaScript.
  function wishFor(text, kinds, isFree) {
    const key = keyOf(text);
    const isWhole = (kinds.includes("skill") && languages.has(key))
      || kinds.some((kind) => terms[kind].some((term) => !term.isWord && term.keys.includes(key)));
    const ways = [
      (term) => !isFree && term.label === text,
      (term) => term.keys.includes(key),
      (term) => !isWhole && term.keys.some((own) => singular(own) === singular(key)),
      (term) => !isWhole && !term.isWord && term.keys.some((own) => hasWord(own, key)),
    ];
    const meant = (kind) => ways.map((way) => terms[kind].filter(way)).find((found) => found.length);
    const wish = Object.fromEntries(KINDS.map((kind) => [kind, new Set(kinds.includes(kind) ? meant(kind) : [])]));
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

  // Each person's best folder among these.
  function expertsOf(near) {
    const experts = new Map();
    for (const folder of near) {
      for (const [id, , why, score, latest] of folder.experts) {
        if (!(experts.get(id)?.score >= score)) experts.set(id, { folder, why, score, latest, isExpert: true });
      }
    }
    return experts;
  }

  // What people's commits show of a term in each repository, and in all if they have several.
  const shownOf = (term) => (term.shown ??= PROFILEHOUSE.shown[term.place].map(([id, repo, score, isExpert, commits, reviews, latest]) =>
    ({ id, term, repo: terms.repo[repo], isTotal: repo === null, score, isExpert, commits, reviews, latest, isRanked: true })));

  const sum = (rows) => rows.reduce((total, row) => total + row.score, 0);

  // `asked` has the text of each field. `used` and `main` narrow what counts as having a skill.
  function search(asked) {
    const wishes = [
      ...partsOf(asked.q ?? "").flatMap(phrasesOf).map((phrase) => wishFor(phrase, KINDS, true)),
      ...KINDS.flatMap((kind) => partsOf(asked[kind] ?? "").map((part) => wishFor(part, [kind], false))),
    ];
    const repos = new Set(wishes.flatMap((wish) => (wish.isWhole || !wish.isName ? [...wish.repo] : [])));
    const isThere = ({ repo }) => !repos.size || repos.has(repo);
    const typed = wishes.filter((wish) => wish.isName && !(wish.isWhole && wish.repo.size));
    const near = [...new Set(typed.flatMap((wish) => wish.folders))]
      .filter((folder) => isThere(folder) && typed.every((wish) => wish.folders.includes(folder) || hasWord(folder.key, wish.key, wish.isWhole)));
    for (const wish of wishes) {
      wish.experts = expertsOf(wish.isWhole || wish.skill.size ? [] : wish.folders.filter(isThere));
      wish.shown = Map.groupBy([...wish.skill].flatMap(shownOf).filter(isThere), (row) => row.id);
    }
    // Beside a subject, the name of a repository says only where, even if it is a skill too.
    const subjects = wishes.filter((wish) => (wish.skill.size || wish.experts.size) && !(wish.isWhole && wish.repo.size));

    // What `experts` would cite: commits in the repositories that are asked for, and lists anywhere.
    function evidenceOf(person, wish) {
      const listed = person.isBot ? [] : person.skills.filter((row) => wish.skill.has(row.term) && (!asked.used || isThere(row)));
      if (asked.main && !wish.isName && !listed.length) return [];
      const shown = wish.shown.get(person.id) ?? [];
      const isRepeat = (row) => row.commits && shown.some(({ term }) => term === row.term);
      return [...shown, ...listed.filter((row) => !isRepeat(row)), wish.experts.get(person.id)].filter(Boolean);
    }

    function strengthOf(rows) {
      const totals = rows.filter((row) => row.isTotal);
      const weighed = rows.filter((row) => row.isTotal || !row.isRanked || !totals.some(({ term }) => term === row.term));
      const ranked = sum(weighed.filter((row) => row.isRanked));
      return [
        weighed.some((row) => row.isExpert),
        Math.max(ranked, ...weighed.map((row) => row.score)),
        Math.max(0, ...weighed.map((row) => Number(row.latest?.replace("-", "") ?? 0))),
      ];
    }

    const isNamed = (person, wish) => wish.isName && hasWord(person.key, wish.key, wish.isWhole);
    const fits = (person, wish) => wish.org.has(person.org)
      || (wish.isName && (wish.isWhole ? isNamed(person, wish) : person.key.includes(wish.key)))
      || person.teams.some((team) => wish.team.has(team))
      || person.repos.some(({ term }) => wish.repo.has(term))
      || (wish.skill.size + wish.experts.size > 0 && evidenceOf(person, wish).length > 0);

    function judged(person) {
      const own = person.repos.filter(({ term }) => wishes.some((wish) => wish.repo.has(term)));
      const evidence = (subjects.length || own.length ? subjects : wishes).map((wish) => evidenceOf(person, wish));
      const isSubject = subjects.length > 0 && evidence.every((rows) => rows.length);
      // As in `experts`: the active, then experts, and of several subjects the least shown decides.
      const each = evidence.map(strengthOf);
      const strength = isSubject ? [0, 1, 2].map((at) => Math.min(...each.map((figures) => figures[at])))
        : [0, sum(own), wishes.length ? sum(person.repos) : 0];
      const isMeant = typed.length > 0 && typed.every((wish) => isNamed(person, wish)
        && (!wish.skill.size || (!wish.isWhole && hasWord(person.key, wish.key, true))));
      return {
        person, repos: own, evidence: evidence.flat().filter((row) => !row.isTotal),
        strength: [isMeant, isSubject, wishes.length > 0 && !person.isGone, ...strength],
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
