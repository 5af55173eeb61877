from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import set_language

frame = TemplateView.as_view(template_name="web/base.html")

app_name = "web"
urlpatterns = [
    path("", frame, name="home"),
    path("language/", set_language, name="language"),
    path("sign-in/", frame, name="sign_in"),
    path("new/", frame, name="new_match"),
    path("join/<slug:key>/", frame, name="join"),
    path("settings/", frame, name="settings"),
]
