"""The names of the months, in every form that a date uses."""

# One entry per language: twelve months, each with its forms joined by "/".
_NAMES = {
    "en": "january february march april may june july august september/sept october november december",
    "de": "januar/jänner februar/feber/febr märz/maerz/mrz april mai juni juli august september oktober november"
    " dezember",
    "fr": "janvier/janv février/fevrier/févr/fevr mars avril mai juin juillet/juil août/aout septembre octobre novembre"
    " décembre/decembre",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
    "ca": "gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
    "pt": "janeiro fevereiro março/marco abril maio junho julho agosto setembro outubro novembro dezembro",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "ro": "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
    "nl": "januari februari maart/mrt april mei juni juli augustus september oktober november december",
    "sv": "januari februari mars april maj juni juli augusti september oktober november december",
    "da": "januar februar marts april maj juni juli august september oktober november desember",
    "fi": "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta"
    " marraskuuta joulukuuta",
    "pl": "stycznia/styczeń lutego/luty marca/marzec kwietnia/kwiecień maja czerwca/czerwiec lipca/lipiec"
    " sierpnia/sierpień września/wrzesień października/październik listopada/listopad grudnia/grudzień",
    "cs": "ledna/leden února/únor března/březen dubna/duben května/květen června/červen července/červenec srpna/srpen"
    " září října/říjen listopadu prosince/prosinec",
    "sk": "januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra",
    "hu": "január február március/márc április május június július augusztus szeptember/szept október november"
    " december",
    "tr": "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "el": "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου"
    " δεκεμβρίου",
    "ru": "января/январь февраля/февраль/февр марта/март апреля/апрель мая/май июня/июнь июля/июль августа/август"
    " сентября/сентябрь/сент октября/октябрь ноября/ноябрь/нояб декабря/декабрь",
    "uk": "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    "bg": "януари февруари март април май юни юли август септември октомври ноември декември",
    "id": "januari februari maret/mac april mei juni juli/julai agustus/ogos september oktober november"
    " desember/disember",
    "hi": "जनवरी फ़रवरी/फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर/सितम्बर अक्टूबर/अक्तूबर नवंबर/नवम्बर दिसंबर/दिसम्बर",
    "th": "มกราคม/ม.ค กุมภาพันธ์/ก.พ มีนาคม/มี.ค เมษายน/เม.ย พฤษภาคม/พ.ค มิถุนายน/มิ.ย กรกฎาคม/ก.ค สิงหาคม/ส.ค กันยายน/ก.ย"
    " ตุลาคม/ต.ค พฤศจิกายน/พ.ย ธันวาคม/ธ.ค",
    "ar": "يناير فبراير مارس أبريل/ابريل/إبريل مايو يونيو يوليو أغسطس/اغسطس سبتمبر أكتوبر/اكتوبر نوفمبر ديسمبر",
    "he": "בינואר בפברואר במרץ באפריל במאי ביוני ביולי באוגוסט בספטמבר באוקטובר בנובמבר בדצמבר",
}
# These languages also shorten a month to its first three letters.
_SHORTENED = ("en", "de", "fr", "es", "pt", "it", "ro", "nl", "sv", "da", "pl", "hu", "tr", "el", "ru", "id")


def _fold(word: str) -> str:
    """Turkish capitals lose the difference between i and ı."""
    return word.lower().replace("ı", "i").replace("\u0307", "")


def _table() -> dict[str, int]:
    table = {}
    for language, names in _NAMES.items():
        for number, forms in enumerate(names.split(), 1):
            for form in _fold(forms).split("/"):
                table[form] = number
                if language in _SHORTENED:
                    table[form[:3]] = number
    del table["jui"]  # juin or juillet
    return table


_MONTHS = _table()


def month_number(word: str) -> int | None:
    return _MONTHS.get(_fold(word))
