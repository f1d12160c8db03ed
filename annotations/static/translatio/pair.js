// Lights linked words on both sides, and lets a digit key press a judgment's button.

document.addEventListener("pointerover", (event) => {
  document.querySelectorAll(".lit").forEach((word) => word.classList.remove("lit"));
  const link = event.target.dataset?.link;
  if (link) {
    document.querySelectorAll(`[data-link="${link}"]`).forEach((word) => word.classList.add("lit"));
  }
});

document.addEventListener("keydown", (event) => {
  // A held key would judge pairs that no one has read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) return;
  // The key's place, not its character, so that every layout works.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (digit) document.querySelector(`[aria-keyshortcuts="${digit}"]`)?.click();
});
