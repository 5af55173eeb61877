from django.urls import path

from games.web.table import views

app_name = "table"
urlpatterns = [
    path("matches/<uuid:match_id>/", views.table, name="match"),
    path("turn/<str:key>/", views.table, name="turn"),
]
