// What every page does: sliders, the language switch, and the buttons of the examples.

// A slider only shows one of the frames that were drawn when the site was built.
document.addEventListener("input", ({ target: slider }) => {
  if (!slider.dataset.readouts) return;
  const figure = slider.closest("figure");
  for (const part of figure.querySelectorAll("[data-frame]")) {
    part.setAttribute("display", part.dataset.frame === slider.value ? "inline" : "none");
  }
  const readout = JSON.parse(slider.dataset.readouts)[slider.value];
  figure.querySelector("output").textContent = readout;
  slider.setAttribute("aria-valuetext", readout);
});

// Both languages have the same anchors, so the switch can keep the section too.
document.querySelector(".language-switch")?.addEventListener("click", ({ currentTarget }) => {
  currentTarget.hash = location.hash;
});

// The code behind Edit, Run and Reset is fetched only when one of them is first pressed.
let failures = 0;
document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".example-bar button");
  if (!button) return;
  const example = button.closest(".runnable");
  // A browser remembers a failed import, so each retry asks for a new address.
  const actions = await import(`./examples.js?${failures}`).catch(() => null);
  if (actions) return actions[button.dataset.action](example);
  failures += 1;
  example.querySelector("[role=status]").textContent = document.querySelector("#words").dataset.failed;
});

// On a touch screen Material takes code out of the tab order, even where it scrolls sideways.
new MutationObserver((changes) => {
  for (const { target: code } of changes) {
    const scrolls = code.scrollWidth > code.clientWidth || code.scrollHeight > code.clientHeight;
    if (code.matches("pre > code:not([tabindex])") && scrolls) code.tabIndex = 0;
  }
}).observe(document.body, { subtree: true, attributeFilter: ["tabindex"] });

// Material's keys for the next and previous page must not carry off a reader who is typing code.
for (const example of document.querySelectorAll(".runnable")) {
  example.addEventListener("keydown", (event) => event.stopPropagation());
}
