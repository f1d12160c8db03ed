// Turns a selection in a text into offsets, for a new pair or for new boundaries.

// The server counts code points. A string's length would count an emoji twice.
function offsetOf(text, node, position) {
  const before = new Range();
  before.setStart(text, 0);
  before.setEnd(node, position);
  return Number(text.dataset.offset) + [...before.toString()].length;
}

function selected() {
  const selection = getSelection();
  const range = selection.rangeCount && !selection.isCollapsed && selection.getRangeAt(0);
  const text = range && [...document.querySelectorAll("[data-offset]")].find((each) => each.contains(selection.anchorNode));
  if (!text) return null;
  // A drag often ends beyond the text.
  const start = text.contains(range.startContainer) ? [range.startContainer, range.startOffset] : [text, 0];
  const end = text.contains(range.endContainer) ? [range.endContainer, range.endOffset] : [text, text.childNodes.length];
  return { text, start: offsetOf(text, ...start), end: offsetOf(text, ...end) };
}

const edgesOf = (text) => ["start", "end"].map((edge) => document.getElementById(`${text.dataset.side}_${edge}`));

function drawBoundaries(text) {
  const letters = [...text.textContent];
  const [start, end] = edgesOf(text).map((select) => select.value - text.dataset.offset);
  const mark = Object.assign(document.createElement("mark"), { textContent: letters.slice(start, end).join("") });
  text.replaceChildren(letters.slice(0, start).join(""), mark, letters.slice(Math.max(start, end)).join(""));
}

document.addEventListener("selectionchange", () => {
  const [form, now] = [document.getElementById("selection"), selected()];
  if (form && now) {
    [form.start.value, form.end.value, form.hidden] = [now.start, now.end, false];
  } else if (now?.text.dataset.side) {
    const words = [...now.text.textContent].slice(now.start - now.text.dataset.offset, now.end - now.text.dataset.offset);
    const labels = [`${words.slice(0, 45).join("")}…`, `…${words.slice(-45).join("")}`];
    edgesOf(now.text).forEach((select, edge) => {
      select.querySelector(".own")?.remove();
      select.add(Object.assign(new Option(labels[edge], edge ? now.end : now.start, false, true), { className: "own" }));
    });
  }
});

// On a tablet the handles are still moving a selection when the finger lifts, so there it is drawn with the next change.
for (const type of ["mouseup", "change"]) {
  document.getElementById("boundaries")?.addEventListener(type, (event) => {
    if (type === "change" || selected()) document.querySelectorAll("[data-side]").forEach(drawBoundaries);
  });
}

// In the reader, a drag inside a marked passage selects; a click shows its counterpart.
document.addEventListener(
  "click",
  (event) => {
    const pair = event.target.closest("[data-pair]")?.dataset.pair;
    if (!pair) return;
    if (selected()) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      document.querySelectorAll("[data-pair]").forEach((mark) => mark.classList.toggle("chosen", mark.dataset.pair === pair));
    }
  },
  true,
);
