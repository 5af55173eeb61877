{% load static %}// Shows push messages. It caches nothing, since a position that is out of date is worse than none.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, link, ...options } = event.data.json();
  const icon = "{% static 'web/icon-192.png' %}";
  event.waitUntil(self.registration.showNotification(title, { ...options, icon, data: link, renotify: !options.silent }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

async function open(link) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find((window) => window.url === link)?.focus() ?? clients.openWindow(link);
}
