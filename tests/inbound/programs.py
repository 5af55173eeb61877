"""Replies as mail programs shape them. Each takes the mail answered and the new text, and gives the reply's bodies."""

import html
import re
import textwrap
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from urllib.parse import unquote

NBSP = "\u00a0"
US = "Merlouf <merlouf@localhost>"
PROGRAMS = {}


@dataclass(frozen=True)
class Sent:
    text: str
    html: str
    subject: str = "Night at Merland"
    reply_to: str = "merlouf+token@localhost"
    message_id: str = "<turn@localhost>"

    @property
    def page(self):
        body = re.search(r"<body[^>]*>(.*)</body>", self.html, re.S)
        return body[1] if body else self.html


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    page: str | None = None
    charset: str = "utf-8"
    encoding: str = "quoted-printable"
    prefix: str = "Re: "
    parameters: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)

    def message(self, sent, sender="ann@example.org"):
        message = EmailMessage(SMTP.clone(refold_source="none"))
        headers = {"From": sender, "To": sent.reply_to, "Subject": self.prefix + sent.subject}
        headers |= {"Date": formatdate(), "Message-ID": make_msgid(domain="example.org")}
        for name, value in ({**headers, "In-Reply-To": sent.message_id} | self.headers).items():
            if value is not None:
                (message.set_raw if name in ("In-Reply-To", "References", "Date") else message.__setitem__)(name, value)
        if self.text is not None:
            text = self.text.encode(self.charset, "replace").decode(self.charset)
            message.set_content(text, charset=self.charset, cte=self.encoding, params=self.parameters)
        if self.page is not None:
            page = self.page.encode(self.charset, "xmlcharrefreplace").decode(self.charset)
            add = message.set_content if self.text is None else message.add_alternative
            add(page, subtype="html", charset=self.charset, cte=self.encoding)
        return message

    def raw(self, sent, sender="ann@example.org"):
        return bytes(self.message(sent, sender))


def program(shape):
    PROGRAMS[shape.__name__] = shape
    return shape


def marked(text, mark="> "):
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def wrapped(text, width=72, end="\n"):
    rows = (
        textwrap.wrap(line, width, break_on_hyphens=False, break_long_words=end == "\n") for line in text.splitlines()
    )
    return "\n".join(end.join(row) for row in rows)


def tagged(text, each="<div>{}</div>"):
    return "".join(each.format(html.escape(line) or "<br>") for line in text.split("\n"))


def rendered(page, link="{text}<{href}>", image="[{alt}]", block="\n"):
    """A mail program's own text version of our HTML part."""
    page = re.sub(r"<(style|title)\b.*?</\1>|<!--.*?-->", "", page, flags=re.S)
    page = re.sub(r'<img[^>]*alt="([^"]*)"[^>]*>', lambda img: image.format(alt=img[1]), " ".join(page.split()))
    page = re.sub(
        r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>',
        lambda a: link.replace("<", "&lt;").replace(">", "&gt;").format(text=a[2], href=a[1], clear=unquote(a[1])),
        page,
    )
    page = re.sub(r"<br[^>]*>|</(?:p|div|tr|li|h\d|pre)>", block, page)
    return "\n".join(line.strip() for line in html.unescape(re.sub(r"<[^>]*>", "", page)).split("\n"))


def gmail_in(attribution, sent, text):
    page = (
        f'<div dir="auto">{tagged(text)}</div><br><div class="gmail_quote gmail_quote_container">'
        f'<div class="gmail_attr">{html.escape(attribution)}<br></div>'
        f'<blockquote class="gmail_quote" style="border-left:1px #ccc solid">{sent.page}</blockquote></div>'
    )
    quote = marked(wrapped(rendered(sent.page, "{text} <{href}>", "[image: {alt}]")))
    return Reply(f"{wrapped(text)}\n\n{wrapped(attribution, 50)}\n\n{quote}", page)


def outlook_in(fields, sent, text, **options):
    fields = fields.format(us=US, subject=sent.subject)
    page = (
        "<html xmlns:o='urn:schemas-microsoft-com:office:office'><head><!--[if gte mso 9]><xml><o:idmap data=1 /></xml>"
        f"<![endif]--></head><body><div class=WordSection1>{tagged(text, '<p class=MsoNormal>{}<o:p></o:p></p>')}"
        f"<div style='border:none;border-top:solid #E1E1E1 1.0pt'><p>{tagged(fields, '<b>{}</b><br>')}</p></div>"
        f"<p><o:p>&nbsp;</o:p></p>{sent.page}</div></body></html>"
    )
    body = f"{text}\n\n \n\n{fields}\n\n \n\n{wrapped(rendered(sent.page, '{text} <{href}> '), 76)}"
    return Reply(body, page, prefix="RE: ", **options)


GMAIL = {
    "en": f"On Mon, Jan 4, 2027 at 6:26\u202fPM {US} wrote:",
    "fr": f"Le lun. 4 janv. 2027 à 18:26, {US} a écrit{NBSP}:",
    "de": f"Am Mo., 4. Jan. 2027 um 18:26{NBSP}Uhr schrieb {US}:",
    "de_android": f"{US} schrieb am Mo., 4. Jan. 2027, 18:26:",
    "es": "El lun, 4 ene 2027 a las 18:26, Merlouf (<merlouf@localhost>) escribió:",
    "ja": f"2027年1月4日(月) 18:26 {US}:",
    "zh": f"{US} 于2027年1月4日周一 18:26写道：",
    "ko": f"2027년 1월 4일 (월) 오후 6:26, {US}님이 작성:",
    "ru": f"пн, 4 янв. 2027 г. в 18:26, {US}:",
    "fi": f"ma 4. tammik. 2027 klo 18.26 {US} kirjoitti:",
    "he": f"\u202bבתאריך יום ב׳, 4 בינו׳ 2027 ב-18:26 מאת \u202a{US}\u202c\u200f:\u202c",
    "cy": f"Ar Llun, 4 Ion 2027 am 18:26 {US} ysgrifennodd:",
}
OUTLOOK = {
    "en": ("From: {us}\nSent: Monday, January 4, 2027 6:26 PM\nTo: Ann\nSubject: {subject}", "windows-1252"),
    "fr": ("De\xa0: {us}\nEnvoyé\xa0: lundi 4 janvier 2027 18:26\nÀ\xa0: Ann\nObjet\xa0: {subject}", "iso-8859-1"),
    "de": ("Von: {us}\nGesendet: Montag, 4. Januar 2027 18:26\nAn: Ann\nBetreff: {subject}", "iso-8859-15"),
    "ja": ("差出人: {us}\n送信日時: 2027年1月4日 18:26\n宛先: Ann\n件名: {subject}", "iso-2022-jp"),
    "el": ("Από: {us}\nΣτάλθηκε: Δευτέρα, 4 Ιανουαρίου 2027 18:26\nΠρος: Ann\nΘέμα: {subject}", "utf-8"),
}
for code, line in GMAIL.items():
    PROGRAMS[f"gmail_{code}"] = lambda sent, text, line=line: gmail_in(line, sent, text)
for code, (block, label) in OUTLOOK.items():
    PROGRAMS[f"outlook_{code}"] = lambda sent, text, block=block, label=label: outlook_in(
        block, sent, text, charset=label
    )


@program
def outlook_web(sent, text):
    fields = f"From: {US}\nSent: 04 January 2027 18:26\nTo: Ann <ann@example.org>\nSubject: {sent.subject}"
    banner = "CAUTION: this mail comes from outside. Stop. Think before you click."
    page = (
        f'{tagged(text)}<div id="appendonsend"></div><hr style="width:98%"><div id="divRplyFwdMsg">'
        f"{tagged(fields, '{}<br>')}<div>&nbsp;</div></div><div><p>{banner}</p>{sent.page}</div>"
    )
    quote = rendered(sent.page, "{text}<https://eur01.safelinks.example.com/?url={href}&data=05%7C02>")
    return Reply(f"{text}\n{'_' * 32}\n{fields}\n\n{banner}\n{quote}", page, encoding="base64")


@program
def outlook_mobile_fr(sent, text):
    fields = f"De : {US}\nEnvoyé : Monday, January 4, 2027 6:26:00 PM\nÀ : Ann\nObjet : {sent.subject}"
    page = (
        f'<div id="ms-outlook-mobile-signature">{tagged(text)}<br>Envoyé à partir de <a href="https://example.com">'
        f'Outlook pour Android</a></div><hr><div id="divRplyFwdMsg">{tagged(fields, "{}<br>")}</div>{sent.page}'
    )
    advertisement = "Envoyé à partir de Outlook pour Android<https://example.com>"
    return Reply(f"{text}\n\n{advertisement}\n{'_' * 32}\n{fields}\n\n{rendered(sent.page)}", page)


@program
def outlook_below(sent, text):
    fields = f"From: Merlouf [mailto:merlouf@localhost]\nSent: 4 January 2027 18:26\nTo: Ann\nSubject: {sent.subject}"
    return Reply(f"\n\n-----Original Message-----\n{fields}\n\n{wrapped(sent.text, 76)}\n\n{text}")


@program
def outlook_express(sent, text):
    """It wraps the quote again after marking it."""
    fields = (
        f'From: "Merlouf" <merlouf@localhost>\nTo: <ann@example.org>\nSent: 4 January 2027\nSubject: {sent.subject}'
    )
    return Reply(f"{text}\n----- Original Message ----- \n{fields}\n\n\n{wrapped(marked(sent.text), 40)}")


@program
def apple_mail(sent, text):
    said = f"Le 4 janv. 2027 à 18:26, {US} a écrit :"
    page = (
        f'<html><body dir="auto">{tagged(text)}<div>Envoyé de mon iPhone</div><br><blockquote type="cite">'
        f'{html.escape(said)}<br><br></blockquote><blockquote type="cite">\ufeff{sent.page}</blockquote>'
    )
    return Reply(
        f"{text}\n\nEnvoyé de mon iPhone\n\n> {said}\n> \n{marked(rendered(sent.page, '{text} <{clear}>'))}", page
    )


@program
def apple_mail_ja(sent, text):
    return Reply(
        f"{text}\n\niPhoneから送信\n\n> 2027/01/04 18:26、{US}のメール:\n> \n{marked(sent.text)}", encoding="base64"
    )


@program
def apple_mail_with_no_marks(sent, text):
    return Reply(f"{text}\n\nOn 4 Jan 2027, at 18:26, {US} wrote:\n\n\ufeff\n{rendered(sent.page, '{text}')}")


@program
def thunderbird_below(sent, text):
    page = (
        f'<div class="moz-cite-prefix">On 04/01/2027 18:26, Merlouf wrote:<br></div><blockquote type="cite">{sent.page}'
        f'</blockquote>{tagged(text, "<p>{}</p>")}<pre class="moz-signature">-- \nAnn Smith\nStop\n</pre>'
    )
    return Reply(f"On 04/01/2027 18:26, Merlouf wrote:\n{marked(sent.text)}{text}\n\n-- \nAnn Smith\nStop\n", page)


@program
def thunderbird_flowed(sent, text):
    body = f"Am 04.01.27 um 18:26 schrieb Merlouf:\n{wrapped(text, 20, '  ' + chr(10))}\n"
    quote = marked(wrapped(sent.text, 30, "  \n"))
    return Reply(body + quote, encoding="8bit", parameters={"format": "flowed", "delsp": "yes"})


@program
def yahoo(sent, text):
    said = f"Le lundi 4 janvier 2027 à 18:26:00 UTC+1, {US} a écrit :"
    page = f'{tagged(text)}<div class="yahoo_quoted"><div>{html.escape(said)}</div><div><br></div>{sent.page}</div>'
    own = " ".join(text.split("\n"))
    return Reply(f" {own}\n    {said}  \n \n {rendered(sent.page, '{text}', '', ' ')}  ", page)


@program
def samsung(sent, text):
    """Its text part is the page less its tags."""
    fields = f"De : {US} \nDate : 04/01/2027 18:26 (GMT+01:00) \nÀ : ann@example.org \nObjet : {sent.subject} "
    page = (
        f'{tagged(text)}<div id="composer_signature">Envoyé depuis mon appareil Galaxy</div>'
        f"<div><div>-------- Message d'origine --------</div>{tagged(fields)}<div><br></div></div>{sent.page}"
    )
    return Reply(rendered(page.replace("<br>", " "), "{text}", "", ""), page, encoding="base64")


@program
def breaks_turned_to_spaces(sent, text):
    return Reply(" ".join(f"{text}\nOn Mon, 4 Jan 2027 at 18:26, {US} wrote:\n{marked(sent.text)}".split()))


@program
def breaks_lost_and_no_heading(sent, text):
    return Reply(" ".join(f"{text}\n{sent.text}".split()))


@program
def proton(sent, text):
    said = f"On Monday, January 4th, 2027 at 6:26 PM, {US} wrote:"
    page = (
        f'{tagged(text)}<div class="protonmail_signature_block">Sent with <a href="https://example.com">Proton</a> '
        f'secure email.</div><div class="protonmail_quote">------- Original Message -------<br>{html.escape(said)}<br>'
        f'<blockquote class="protonmail_quote" type="cite">{sent.html}</blockquote></div>'
    )
    return Reply(page=page, encoding="base64")


@program
def k9(sent, text):
    said = f"Le 4 janvier 2027 18:26:00 GMT+01:00, {US} a écrit{NBSP}:"
    return Reply(
        f"{text}\n\n{said}\n{marked(sent.text, '>')}\n-- \nEnvoyé avec K-9 Mail. Veuillez excuser ma brièveté."
    )


@program
def orange(sent, text):
    fields = f'Message du 04/01/27 18:26\nDe : "Merlouf" \nA : ann@example.org\nCopie à : \nObjet : {sent.subject}'
    page = (
        f'{tagged(text, "<p>{}</p>")}<blockquote style="padding-left:5px;border-left:#ff0000 2px solid">'
        f"{tagged(marked(fields), '{}<br />')}{sent.page}</blockquote>"
    )
    return Reply(f"{text}\n\n{marked(fields)}> \n>{rendered(sent.page, '{text}')}", page)


@program
def la_poste(sent, text):
    fields = f'De : "Merlouf"\nA : ann@example.org\nEnvoyé: lundi 4 Janvier 2027 18:26\nObjet : {sent.subject}'
    page = f"{tagged(text, '<p>{}</p>')}<div>{tagged(fields, '{}<br>')}&nbsp;</div><div>{sent.page}</div>"
    return Reply(f"{text}\n\n{fields}\n{NBSP}\n{rendered(sent.page, '{text}')}", page)


@program
def free_zimbra(sent, text):
    fields = f'De: "Merlouf" <merlouf@localhost>\nÀ: "ann"\nEnvoyé: Lundi 4 Janvier 2027 18:26\nObjet: {sent.subject}'
    page = f'{tagged(text)}<hr id="zwchr"><div>{tagged(fields, "{}<br>")}</div><div><br></div><div>{sent.page}</div>'
    return Reply(
        f"{text} \n\n----- Mail original -----\n{fields}\n\n{rendered(sent.page, '[ {href} | {text} ]')}", page
    )


@program
def roundcube(sent, text):
    links = "".join(f"[{number}] {link}\n" for number, link in enumerate(re.findall(r'href="([^"]*)"', sent.page), 1))
    quote = marked(wrapped(rendered(sent.page, "{text} [1]", "").upper()))
    return Reply(f"Le 2027-01-04 18:26, Merlouf a écrit{NBSP}:\n\n{quote}\n{text}\n\nLinks:\n------\n{links}")


@program
def lotus_notes(sent, text):
    fields = f"From:\t{US}\nTo:\tAnn Smith/Paris/Acme\nDate:\t04/01/2027 18:26\nSubject:\t{sent.subject}"
    return Reply(f"{text}\n\n\n\n{fields}\n\n\n\n{wrapped(sent.text)}\n", charset="iso-8859-1")


@program
def groupwise(sent, text):
    return Reply(f"{text}\n\n>>> {US} 04/01/2027 18:26 >>>\n{sent.text}")


@program
def gmx(sent, text):
    fields = f"Gesendet: Montag, 04. Januar 2027 um 18:26 Uhr\nVon: {US}\nAn: ann@example.org\nBetreff: {sent.subject}"
    return Reply(page=f'{tagged(text)}<div name="quote"><div>{tagged(fields, "{}<br/>")}</div>{sent.page}</div>')


@program
def zoho(sent, text):
    said = f"---- On Mon, 04 Jan 2027 18:26:00 +0100 {html.escape(US)} wrote ---"
    return Reply(f"{text}\n\n{said}\n\n{html.escape(rendered(sent.page, '{text} {href}')).replace('&#x27;', '&#39;')}")


@program
def mutt_inside(sent, text):
    rows = marked(sent.text).splitlines(keepends=True)
    top, bottom = "".join(rows[: len(rows) // 2]), "".join(rows[len(rows) // 2 :])
    return Reply(f"On Mon, Jan 04, 2027 at 06:26:00PM +0100, Merlouf wrote:\n{top}\n{text}\n\n{bottom}")


@program
def gnus(sent, text):
    return Reply(f"{US} writes:\n\n{marked(sent.text, '    Merlouf> ')}\n{text}\n")


@program
def typed_inside_an_unmarked_quote(sent, text):
    top, _, bottom = sent.text.rpartition("\n\n")
    fields = f"From: {US}\nSent: 4 January 2027 18:26\nTo: Ann\nSubject: {sent.subject}"
    top, gap, middle = top.rpartition("\n\n")
    return Reply(f"\n{fields}\n\n{top}\n{text}\n{gap}{middle}\n\n{bottom}")


@program
def typed_inside_the_marks(sent, text):
    top, gap, bottom = sent.text.partition("\n\n")
    return Reply(f"On 4 Jan 2027, at 18:26, {US} wrote:\n{marked(top + gap + text + gap + bottom)}")


@program
def typed_inside_an_unmarked_page(sent, text):
    top, _, bottom = sent.page.partition("</p>")
    fields = f"From: {US}\nSent: 4 January 2027 18:26\nTo: Ann\nSubject: {sent.subject}"
    return Reply(page=f"<hr>{tagged(fields)}{top}</p>{tagged(text)}{bottom}")


@program
def bare_quote(sent, text):
    return Reply(f"{text}\n\n{sent.text}", page=f"{tagged(text)}<br>{sent.page}")


@program
def bare_quote_above(sent, text):
    return Reply(f"{sent.text}\n\n{text}")


@program
def indented_quote(sent, text):
    return Reply(f"{text}\n\n{marked(sent.text, chr(9))}")


@program
def odd_marks(sent, text):
    return Reply(f"Last Monday, Merlouf wrote:\n{marked(sent.text, ': ')}\n{text}")


@program
def no_quote(sent, text):
    return Reply(text, page=tagged(text), headers={"In-Reply-To": None})
