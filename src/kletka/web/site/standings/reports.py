"""A report, which is a page of its own, as a part of the site."""

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _


def report_response(page: bytes) -> HttpResponse:
    """With a link back. shell.js takes the site's language from that link."""
    link = format_html(
        '<body><a id="site" href="{}" lang="{}" data-cookie="{}">{}</a>',
        reverse("standings"),
        get_language(),
        settings.LANGUAGE_COOKIE_NAME,
        _("← To the contest"),
    )
    # The page carries a policy of its own, which allows its script by its hash.
    headers = {"Content-Security-Policy": "frame-ancestors 'none'"}
    return HttpResponse(page.replace(b"<body>", link.encode(), 1), headers=headers)
