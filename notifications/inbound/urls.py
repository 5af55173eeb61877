from django.urls import path

from notifications.inbound import webhook

app_name = "inbound"
urlpatterns = [path("<slug:provider>/inbound/", webhook.inbound, name="webhook")]
