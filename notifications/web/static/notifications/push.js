// The switch that turns push on and off for this device.

const form = document.getElementById("push");

function show(state) {
  const hadFocus = form.contains(document.activeElement);
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
  if (hadFocus) form.querySelector("button:not([hidden])")?.focus();
}

async function post(url, fields) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  const answer = await fetch(url, { method: "POST", body });
  if (!answer.ok || answer.redirected) throw new Error(`The service answered ${answer.status}`);
}

async function start() {
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key, endpoints } = await (await fetch(form.dataset.subscription)).json();
  let subscription = await pushManager.getSubscription();

  async function turnOn() {
    // Safari asks for permission only as the direct result of a tap.
    if ((await Notification.requestPermission()) !== "granted") return "denied";
    await subscription?.unsubscribe(); // it may be another player's, or bound to another key
    subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    await post(form.dataset.subscription, { endpoint: subscription.endpoint, ...subscription.toJSON().keys });
    return "on";
  }

  async function turnOff() {
    await post(form.action, { endpoint: subscription.endpoint });
    await subscription.unsubscribe();
    return "off";
  }

  form.elements.on.addEventListener("click", () => turnOn().then(show, () => show("failed")));
  form.elements.off.addEventListener("click", () => turnOff().then(show, () => show("failed")));
  return endpoints.includes(subscription?.endpoint) ? "on" : "off";
}

if ("serviceWorker" in navigator && "PushManager" in window) start().then(show, () => show("unsupported"));
