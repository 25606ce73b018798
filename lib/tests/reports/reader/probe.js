// Appended to a report's page, to use it as a reader does. It prints what it sees on the console.
"use strict";
addEventListener("load", () => {
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const see = (what, values) => console.log(`seen ${what}: [${values.join(" ")}]`);
  const shown = () => all(".claim").filter((claim) => claim.offsetHeight > 0).map(({ id }) => id);
  const form = document.querySelector("form");

  function filterBy(name, value) {
    form.reset();
    form.elements[name].value = value;
    form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
    see(`${name} ${value}`, shown());
  }

  const ids = all("[id]").map(({ id }) => id);
  const targets = all("a").map((link) => link.getAttribute("href"));
  see("requests", performance.getEntriesByType("resource").map(({ name }) => name));
  see("formulas", [all(".math .katex").length > 0]);
  see("untypeset", all(".math:not(.typeset)").map((formula) => formula.dataset.tex));
  see("hidden in formulas", all(".katex [hidden]").map((part) => part.textContent));
  see("dead links", targets.filter((target) => !ids.includes(target.slice(1))));
  see("repeated ids", ids.filter((id, index) => ids.indexOf(id) !== index));
  see("foreign elements", all("img, iframe, [onerror], svg b").map(({ tagName }) => tagName));
  see("sideways scroll", [document.documentElement.scrollWidth > innerWidth]);

  filterBy("verdict", "refuted");
  filterBy("verdict", "attention");
  filterBy("source", "text:2");
  filterBy("words", "INSTANCE l");
  filterBy("words", "no such words");
  const link = document.querySelector("nav a[href='#taylor']");
  link?.click();
  see("after a link", all(".claim:target").filter((claim) => claim.offsetHeight > 0).map(({ id }) => id));
});
