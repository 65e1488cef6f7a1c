// What covers the game: the loading bar, and messages. Nothing that they show is read as markup.

const find = (id) => document.getElementById(id);
const NOTICE_MILLISECONDS = 6000;

export function showProgress(share) {
  // With no value, the bar only shows that work goes on.
  if (share < 1) find("progress").value = share;
  else find("progress").removeAttribute("value");
}

export function showGame() {
  find("cover").hidden = true;
  document.body.dataset.state = "playing";
}

// `state` is "failed" or "over", and `buttons` has what each does by its label.
export function showMessage(state, heading, text, buttons) {
  document.body.dataset.state = state;
  find("cover").hidden = false;
  find("heading").textContent = heading;
  find("message").textContent = text;
  const made = Object.entries(buttons).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { textContent, onclick }),
  );
  find("choices").replaceChildren(...made);
}

export function showNotice(text) {
  find("notice").textContent = text;
  setTimeout(() => (find("notice").textContent = ""), NOTICE_MILLISECONDS);
}

export function offerFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
