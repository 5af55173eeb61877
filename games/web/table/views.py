from django.http import HttpRequest, HttpResponse


def table(request: HttpRequest, **address: object) -> HttpResponse:
    return HttpResponse(status=501)
