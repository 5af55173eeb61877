// New mail shows without a reload.

const mails = document.getElementById("mails");

async function look() {
  const answer = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("mails");
  if (!fresh || fresh.innerHTML === mails.innerHTML) return;
  const focused = mails.contains(document.activeElement) && document.activeElement.href;
  mails.replaceChildren(...fresh.childNodes);
  [...mails.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
}

setInterval(() => document.hidden || look().catch(() => {}), 1500);
