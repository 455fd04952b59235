"""The site's addresses."""

from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path, reverse_lazy
from django.views.generic import RedirectView
from django.views.i18n import set_language

from kletka.web.site.accounts import pages as accounts
from kletka.web.site.accounts.forms import NewPasswordForm, SignInForm
from kletka.web.site.entries import pages as entries
from kletka.web.site.ladder import playing
from kletka.web.site.problems import front_page
from kletka.web.site.problems import pages as problems
from kletka.web.site.questions import pages as questions
from kletka.web.site.standings import pages as standings
from kletka.web.site.tries import pages as tries

_sign_in = auth.LoginView.as_view(template_name="site/sign_in.html", form_class=SignInForm)
_new_password = auth.PasswordResetConfirmView.as_view(
    template_name="site/new_password.html",
    form_class=NewPasswordForm,
    post_reset_login=True,
    success_url=reverse_lazy("home"),
)

urlpatterns = [
    path("", front_page.home, name="home"),
    path("problems/<int:number>/", problems.problem_page, name="problem"),
    path("problems/<int:number>/draft/", problems.draft, name="draft"),
    path("problems/<int:number>/tries/", tries.tries, name="tries"),
    path("problems/<int:number>/tries/findings/", tries.findings, name="try-findings"),
    path("problems/<int:number>/solutions/<str:name>", problems.solution, name="solution"),
    path("problems/<int:number>/attachments/<path:name>", problems.attachment),
    path("problems/<int:number>/<path:name>", problems.problem_file),
    path("entries/", entries.entry_list, name="entries"),
    path("entries/<int:pk>/", entries.entry, name="entry"),
    path("entries/<int:pk>/source", entries.source, name="source"),
    path("entries/<int:pk>/play/", playing.choose_entry, name="choose-entry"),
    path("entries/playing/", playing.playing_lines, name="playing"),
    path("tries/<int:pk>/", tries.replays, name="try-replays"),
    path("ladder/", include("kletka.web.site.ladder.urls")),
    path("standings/", standings.standings, name="standings"),
    path("standings/<int:number>/", standings.report, name="report"),
    path("questions/", questions.page, name="questions"),
    path("questions/<int:pk>/answer/", questions.answer, name="answer"),
    path("announcements/<int:pk>/withdraw/", questions.withdraw, name="withdraw"),
    path("standings/<int:number>/forfeit/", standings.forfeit, name="forfeit"),
    path("standings/<int:number>/forfeit/frame", standings.forfeit, {"is_frame": True}),
    path("results.csv", standings.export, name="export"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", _sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("confirm/<token>/", accounts.confirm_address),
    path("reset/", accounts.reset, name="reset"),
    path("reset/<uidb64>/<token>/", _new_password),
    path("language/", set_language, name="language"),
    path("favicon.ico", RedirectView.as_view(url="/static/icon.svg")),
    path("organiser/", include("kletka.web.site.organiser.urls")),
    path("admin/", admin.site.urls),
]
