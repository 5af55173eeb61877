from django.urls import path

from games.rulebook import views

app_name = "rulebook"
urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("matches/<uuid:match_id>/rules/", views.match_rules, name="match_rules"),
]
