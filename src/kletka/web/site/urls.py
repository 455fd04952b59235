"""The site's addresses."""

from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy
from django.views.generic import RedirectView
from django.views.i18n import set_language

from kletka.web.site import account_pages, entry_pages, problem_pages, standings_pages
from kletka.web.site.forms import NewPasswordForm, SignInForm

_sign_in = auth.LoginView.as_view(template_name="site/sign_in.html", form_class=SignInForm)
_new_password = auth.PasswordResetConfirmView.as_view(
    template_name="site/new_password.html",
    form_class=NewPasswordForm,
    post_reset_login=True,
    success_url=reverse_lazy("home"),
)

urlpatterns = [
    path("", problem_pages.home, name="home"),
    path("problems/<int:number>/", problem_pages.problem, name="problem"),
    path("problems/<int:number>/solutions/<str:name>", problem_pages.solution, name="solution"),
    path("problems/<int:number>/attachments/<path:name>", problem_pages.attachment),
    path("problems/<int:number>/<path:name>", problem_pages.problem_file),
    path("entries/", entry_pages.entry_list, name="entries"),
    path("entries/<int:pk>/", entry_pages.entry, name="entry"),
    path("entries/<int:pk>/source", entry_pages.source, name="source"),
    path("standings/", standings_pages.standings, name="standings"),
    path("standings/<int:number>/", standings_pages.report, name="report"),
    path("results.csv", standings_pages.export, name="export"),
    path("sign-up/", account_pages.sign_up, name="sign-up"),
    path("sign-in/", _sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", account_pages.account, name="account"),
    path("reset/", account_pages.reset, name="reset"),
    path("reset/<uidb64>/<token>/", _new_password),
    path("language/", set_language, name="language"),
    path("favicon.ico", RedirectView.as_view(url="/static/icon.svg")),
    path("admin/", admin.site.urls),
]
