"""Classes of words that stand in and around company names. No company is listed here."""

from dof_core.language import legal_forms
from dof_core.language.places import place_names, places


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = word_set(
    "a an the this that these those its his her their our your my no any every each another some one"
)
AUXILIARIES = word_set(
    "is are was were has have had will would can could may might must should does did do won isn hasn doesn didn "
    "seen said sold bought made took got saw lost paid told kept fell rose sank led cut hit set "
    "found gave went came built spent brought caught held left met ran sent wrote grew drew beat quit"
)
PREPOSITIONS = word_set(
    "of in on at to for from by with as into over after before amid against about than vs versus v like via "
    "including without between behind inside despite under up down out off through per near across"
)
SMALL_WORDS = (
    DETERMINERS | PREPOSITIONS | word_set("and & or but nor so yet if is are it be not de la le du des von van der")
)
OPENERS = word_set(
    "why how what when where while whether who which because since until though although exclusive update updated "
    "rpt refile brief corrected factbox breaking watch report analysis review former ex rival rivals giant maker "
    "retailer insurer carrier lender bank "
    "automaker carmaker drugmaker chipmaker firm parent owner partner supplier buy sell hold avoid pick shop sue "
    "top says say join leave now today even only also meanwhile"
)

LEADS_IN = SMALL_WORDS | OPENERS | AUXILIARIES | {"s", "new"}
"""Words that may stand before a name without being part of it."""

LEGAL_FORMS, AMBIGUOUS_LEGAL_FORMS = legal_forms.LEGAL_FORMS, legal_forms.AMBIGUOUS_LEGAL_FORMS
HOLDING_WORDS = word_set("group holding holdings international worldwide global enterprises")
DIVISION_WORDS = word_set(
    "financial finance capital services solutions systems technologies technology digital software networks "
    "communications labs laboratories health healthcare ventures securities research platforms wireless aerospace "
    "brands products stores markets business asset investment investments management wealth automotive mobility "
    "music pictures studios interactive us usa america americas retail computer enterprise"
)
"""After a distinctive name these mean a part of the company; after a common word, another company."""
TRADE_WORDS = word_set(
    "entertainment media television minerals mining metals resources silver gold copper steel zinc iron stainless "
    "power energy electric electrical electricals electronics chemical chemicals petroleum oil gas solar "
    "hospitality hotels holidays resorts realty properties property homes estates reit trust bank bancorp bancshares "
    "banking insurance assurance mutual life motor motors airlines airways air industries industrial industrials "
    "engineering construction infrastructure infra cement paper foods food beverage beverages brewing pharma "
    "pharmaceutical pharmaceuticals therapeutics biosciences biotech bio medical scientific sciences surgical "
    "diagnostics instruments devices materials semiconductor semiconductors controls dynamics robotics "
    "logistics transport shipping freight railway cruises lines telecom consulting consultancy advisors partners "
    "associates equity manufacturing machines tools textiles mills works aviation analytics design "
    "restaurants beauty automation consumer truck tire rubber utilities heavy tech"
)
DESCRIPTORS = HOLDING_WORDS | DIVISION_WORDS | TRADE_WORDS

GENERIC_OPENINGS = word_set(
    "american general united national international global first standard royal new north south east west western "
    "northern eastern central pacific atlantic federal public advanced applied digital universal community "
    "deutsche banco banca banque societe compagnie credit grupo groupe saint st san las los state great british "
    "consolidated bharat hindustan nippon"
)
BUSINESS_NOUNS = word_set(
    "ceo cfo coo cto cio chief chairman chairwoman boss founder cofounder exec execs executive executives director "
    "directors board stock stocks share shares shareholder shareholders investor investors earnings profit profits "
    "revenue revenues sales results quarterly q1 q2 q3 q4 dividend buyback guidance outlook valuation ipo stake deal "
    "merger acquisition takeover bid unit subsidiary employee employees worker workers staff layoffs customer "
    "customers shoppers store stores plant factory refinery lawsuit recall spokesperson spokesman spokeswoman "
    "eps gaap non headquarters hq partnership breach outage net analyst analysts"
)
BUSINESS_VERBS = word_set(
    "acquires buys sells announces unveils launches introduces appoints names hires promotes reports posts raises "
    "cuts expands invests partners signs secures recalls settles sues files completes agrees declares forecasts "
    "plans offers opens weighs explores beats misses lays slashes extends debuts acquire buy sell invest launch "
    "announced acquired launched appointed reported agreed promoted"
)
BUSINESS_TOPICS = word_set(
    "ceo cfo stock stocks shares shareholders investors earnings profit revenue sales quarter quarterly q1 q2 q3 q4 "
    "dividend merger acquisition ipo billion bln bn million mln crore analyst analysts company companies retailer "
    "retailers customers brand brands stores layoffs antitrust tickers premarket upgraded downgraded "
    "ai software app apps users chip chips patent patents lawsuit startup regulators automaker airline smartphone"
)
OTHER_TOPICS = word_set(
    "sheriff shooting murder homicide inmate stabbing cocaine manslaughter soccer nhl nba mlb playoff playoffs "
    "quarterback touchdown midfielder striker goalkeeper athletes recipe recipes weds actress horoscope"
)
"""Crime, sport and leisure news, where initials and common words seldom mean a company."""
PRODUCT_NOUNS = word_set("watch music pay card store tv app apps cloud news maps pro plus one ads care rewards video")
"""What brands put after their name."""
PLACE_NOUNS = word_set(
    "river rainforest forest basin county city valley island islands beach bay coast lake mountain street road "
    "avenue square park stadium arena center centre theatre theater field university college school museum "
    "foundation family region province state township festival parade prize award cup"
)
INSTITUTIONS = {
    f"{kind} {noun}"
    for kinds, nouns in {
        "high middle primary secondary elementary grammar public": "school schools",
        "school": "district board",
        "community state junior": "college university",
        "police fire sheriff": "department chief",
        "town city parish borough": "council",
        "baptist methodist catholic parish": "church",
        "football rugby cricket golf": "club",
    }.items()
    for kind in kinds.split()
    for noun in nouns.split()
}
"""Local bodies that bear a place's name, which a company may share."""
HONORIFICS = word_set(
    "mr mrs ms dr sir dame lord lady pm president premier minister senator sen rep gov governor mayor judge coach "
    "speaker prof professor actor actress singer st saint fort mount lake port"
)
COUNTRIES = frozenset(places("countries")) | {"zealand"}
CALENDAR = word_set(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august "
    "september october november december"
)
PLACES = place_names() | COUNTRIES | word_set("carolina dakota")
PLACES |= {"united nations", "united arab"}

ABBREVIATIONS = word_set(
    "ai ar vr it hr pr ir ip tv pc ev us uk eu un usa uae ceo cfo coo cto cio cmo agm egm ipo etf esg eps gdp cpi pmi "
    "sec ftc fcc fda doj faa epa irs fbi cia nsa cdc cms dhs dod imf ecb who nba nfl nhl mlb api app gpu cpu ram usb "
    "gps lng lpg oil crm erp iot suv ice pm am mp md vp pt fy ytd yoy otc adr pdf faq dna hiv ira ltd inc llc ces mwc "
    "dei cpg psa atm ads ppe abc cbs nbc cnn bbc fbi rbi gst nse bse"
) | {"m & a", "r & d", "q & a", "p & l", "p & c", "s & p", "b & b", "r & b", "o & g", "e & p", "f & b", "f & o"}
REGION_CODES = word_set("apac emea latam mena dach anz asean gcc cis prc")
MARKET_INDEXES = word_set("dow nasdaq nikkei ftse dax msci russell sensex nifty") | {"s & p"}
US_EXCHANGES = word_set("nyse nasdaq nasdaqgs nasdaqgm nasdaqcm amex nysearca otc otcmkts")
EXCHANGES = US_EXCHANGES | word_set(
    "lse lon tsx tse tyo asx nse nsei bse epa enxtpa etr xtra fra bit ams swx six hkex sehk krx kose euronext"
)
