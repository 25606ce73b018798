"use strict";
(() => {
  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

  const form = /** @type {HTMLFormElement} */ (document.getElementById("about:filters"));
  const claims = all(".claim");
  // Read before KaTeX replaces the formulas, so that both η and \eta are found.
  const words = new Map(claims.map((claim) => {
    const sources = all(".math", claim).map((formula) => formula.dataset.tex);
    return [claim, [claim.id, claim.textContent, ...sources].join(" ").toLowerCase()];
  }));

  /** A formula that KaTeX refuses stays as it was written. @param {HTMLElement} formula */
  function typeset(formula) {
    const style = formula.parentElement.classList.contains("statement") ? "\\displaystyle " : "";
    const source = style + formula.dataset.tex.replace(/\\q?quad\b/g, "$&\\allowbreak ");
    const typesetting = document.createElement("span");
    try {
      katex.render(source, typesetting, { strict: "ignore", trust: false, maxSize: 20 });
    } catch (refusal) {
      formula.title = String(refusal);
      return;
    }
    formula.replaceChildren(typesetting);
    formula.classList.add("typeset");
  }

  /** @param {HTMLElement} claim @returns {boolean} */
  function wanted(claim) {
    const verdict = form.elements.verdict.value;
    const source = form.elements.source.value;
    const terms = form.elements.words.value.toLowerCase().split(/\s+/);
    const verdicts = ["", claim.dataset.verdict];
    if ("attention" in claim.dataset) verdicts.push("attention");
    if (claim.dataset.standing === "erratum") verdicts.push("erratum");
    return verdicts.includes(verdict) && ["", claim.closest(".text").id].includes(source) &&
      terms.every((term) => words.get(claim).includes(term));
  }

  function filter() {
    for (const claim of claims) claim.hidden = !wanted(claim);
    for (const group of all(".step, .part, section.text")) {
      group.hidden = !group.querySelector(".claim:not([hidden])");
    }
    const shown = claims.filter((claim) => !claim.hidden).length;
    form.elements.count.value = `${shown} of ${claims.length} shown`;
  }

  /** A link must arrive even at something that is filtered out. @param {string} hash */
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target?.closest("[hidden]")) return;
    form.reset();
    filter();
    target.scrollIntoView();
  }

  all(".math").forEach(typeset);
  form.hidden = false;
  filter();
  form.addEventListener("input", filter);
  form.addEventListener("change", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => reveal(location.hash));
  addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
  addEventListener("beforeprint", () => all("details").forEach((part) => { part.open = true; }));
})();
