"""The order floor: DRF checks a token, locks a row and upserts one."""

from django.db import transaction
from django.urls import path
from rest_framework.authentication import TokenAuthentication
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from benchmarks.floors.models import Entry, Row
from merlouf_site import urls


class RowToken(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Row, None]:
        return Row.objects.get(token=key), None


class Order(APIView):
    authentication_classes = [RowToken]
    permission_classes = []

    @transaction.atomic
    def post(self, request: Request, pk: int) -> Response:
        row = Row.objects.select_for_update().get(pk=pk)
        entry = Entry(row=row, slot=0, content=request.data)
        Entry.objects.bulk_create(
            [entry], update_conflicts=True, unique_fields=["row", "slot"], update_fields=["content"]
        )
        return Response({"text": request.data["text"]})


urlpatterns = [path("api/floor/<int:pk>/", Order.as_view()), *urls.urlpatterns]
