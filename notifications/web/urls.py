from django.urls import path

from notifications.web import app, inbox, mailbox, unsubscribe

app_name = "notifications"
urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/read/<int:until>/", inbox.mark_read, name="mark_read"),
    path("unsubscribe/<str:key>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("worker.js", app.service_worker, name="worker"),
    path("push/", app.subscription, name="push"),
    path("push/forget/", app.forget, name="forget_push"),
    path("mailbox/", mailbox.mailbox, name="mailbox"),
    path("mailbox/<int:mail_id>/", mailbox.read, name="mail"),
    path("mailbox/<int:mail_id>/html/", mailbox.html_part, name="mail_html"),
]
