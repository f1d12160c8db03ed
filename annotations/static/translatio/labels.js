// Sends a label and shows the next pair in one request. The label stays in the browser until the server has it.

const { outbox: PREFIX, login: LOGIN } = document.body.dataset;
const RETRY_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 15000;
let sending = false;
let retry;

// One item for each pair, so that two tabs cannot overwrite each other's labels.
const kept = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ key, stored: localStorage[key], address: key.slice(PREFIX.length), ...JSON.parse(localStorage[key]) }))
    .sort((one, other) => one.at - other.at);

function say(words, style = "", link = null) {
  const notice = document.getElementById("outbox");
  notice.className = words ? `notice ${style}` : "";
  notice.replaceChildren(words, ...(link ? [" ", Object.assign(document.createElement("a"), link)] : []));
}

function showNext(html) {
  const main = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  document.querySelector("main").replaceWith(main);
  history.replaceState(null, "", main.querySelector("[data-address]").dataset.address);
  htmx.process(main);
  htmx.trigger(main, "htmx:load", { elt: main });
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, Math.min(scrollY, main.offsetTop));
}

// Says whether the server has dealt with the label.
async function send({ key, stored, address, fields, at }, isLate) {
  const isShown = document.getElementById("label-form")?.getAttribute("action") === address;
  const token = /translatio_csrf=(\w+)/.exec(document.cookie)?.[1] ?? fields.csrfmiddlewaretoken;
  let response, html;
  try {
    response = await fetch(address, {
      method: "POST",
      headers: { "X-Outbox": isShown ? "now" : "late" },
      body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: token, age: isLate ? Math.max(Date.now() - at, 1) / 1000 : "" }),
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    });
    html = await response.text();
  } catch {
    response = null;
  }
  if (response?.status === 401 || response?.status === 403) {
    const href = `${LOGIN}?next=${encodeURIComponent(location.pathname)}`;
    say("Your login has expired. Your label is kept, and is sent when you", "error", { href, textContent: "log in again." });
    return false;
  }
  if (!response?.ok && ![400, 404, 410].includes(response?.status)) {
    say("The server is not answering. Your label is kept in this browser, and is sent as soon as it does.", "error");
    return false;
  }
  if (localStorage[key] === stored) localStorage.removeItem(key);
  if (!response.ok) say("A label could not be stored: its pair is gone, or someone else is logged in. Reload the page.", "error");
  else say(isLate ? "The label that was kept is now stored." : "", "success");
  if (response.status === 200) showNext(html);
  return true;
}

async function sendAll(fresh) {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  document.body.classList.add("sending");
  for (const label of kept()) {
    if (!(await send(label, label.key !== fresh))) break;
  }
  document.body.classList.remove("sending");
  sending = false;
  if (kept().length) retry = setTimeout(sendAll, RETRY_MILLISECONDS);
}

document.addEventListener("submit", (event) => {
  if (event.target.id !== "label-form") {
    // An undo would pass the label that is on its way, and take back the one before.
    if (event.submitter?.matches('[aria-keyshortcuts="0"]') && kept().length) event.preventDefault();
    return;
  }
  const key = PREFIX + event.target.getAttribute("action");
  const fields = Object.fromEntries(new FormData(event.target, event.submitter));
  // A second key while the first is on its way was meant for a pair that no one has seen yet.
  // If the browser cannot keep the label, this throws, and the form is sent as it is without a script.
  if (!sending) localStorage[key] = JSON.stringify({ fields, at: Date.now() });
  event.preventDefault();
  sendAll(key);
});

if (PREFIX) sendAll();
