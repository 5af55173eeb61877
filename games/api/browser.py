from drf_spectacular.views import SpectacularSwaggerSplitView


class Browser(SpectacularSwaggerSplitView):
    """Swagger UI, with its script in a file of its own and no inline style, as the Content-Security-Policy asks."""

    template_name = "api/browser.html"
