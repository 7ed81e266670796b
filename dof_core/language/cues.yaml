# Phrases that mark a kind of event or of noise, as group: kind: phrase, phrase...
#   a|b either word     close+ any regular form     .. up to five words     ^ the start     @ the company
#   $name a class below     MONEY, PCT, NUM, YEAR, QUARTER, VERSION, TICKER as in words.py
classes:
  comma: ","
  cut: >-
    cut+ slash+ axe+ ax+ shed+ eliminate+ trim+ reduce+ cull+ scrap+ shrink+ pare+
  jobs: >-
    jobs job roles positions staff staffers workers employees workforce headcount posts engineers bankers managers
  site: >-
    plant+ factory factories facility facilities office+ store+ branch+ warehouse+ hub+ center+ centre+ campus site+
    headquarters hq lab+ laboratory fab+ mill+ mine+ refinery refineries terminal+ location+ outlet+ restaurant+ hotel+
    resort+ shop+ showroom+ gigafactory clinic+ hospital+ depot+ studio+ smelter datacenter+ supermarket+ base flagship
  unit: >-
    unit+ business businesses division+ arm subsidiary assets operations brand+ portfolio segment franchise
  officer: >-
    ceo cfo coo cto cio cmo cro ciso chro cco cpo chief president chair chairman chairwoman head director+ vp svp evp
    executive+ exec+ officer+ counsel boss leader treasurer md successor founder manager controller
  period: >-
    QUARTER quarter quarterly annual fiscal year yearly half interim YEAR holiday monthly
  figure: >-
    profit+ revenue+ sales earnings loss losses income eps results ebitda margin+ deliveries bookings turnover ffo ebit
    net pat nii volumes
  move: >-
    rise+ rose fall+ fell jump+ drop+ surge+ soar+ slump+ climb+ slide+ plunge+ beat+ miss+ top+ grow+ grew up down
    double+ decline+ slip+ widen+ narrow+ tumble+ dip+ exceed+ shrink+ sink+ increase+ triple+ disappoint+ lag+ zoom+
    treble+ halve+ edge+ rebound+ leap+ slow+ hit+ swell+ plummet+
  outlook: >-
    guidance outlook forecast+ view goal+
  deal: >-
    deal+ agreement+ contract+ pact+ order+ mou memorandum accord tender ppa framework
  share: >-
    stock stocks shares share
  debt: >-
    bond+ notes debt debentures loan+ sukuk convertible+ financing
  watchdog: >-
    sec ftc doj fcc faa nhtsa cfpb epa osha finra fca cma eu regulator+ watchdog+ prosecutors court judge jury
    commission authority authorities ofcom ofgem accc asic sebi bafin cftc ntsb nlrb eeoc attorney tribunal senators
  broker: >-
    analyst+ jefferies ubs barclays citi citigroup goldman jpmorgan bofa rbc kbw mizuho truist wedbush bernstein piper
    stifel baird oppenheimer needham evercore cowen keybanc bmo zacks argus guggenheim scotiabank cramer morningstar
  law_firm: >-
    pomerantz korsinsky bragar glancy faruqi halper kessler bronstein gewirtz monteverde kuehn schall rosen berman
    robbins llp portnoy fistel foti
  holders: >-
    investor+ shareholder+ stockholder+

acquisition:
  acquisition: >-
    acquire+, acquisition|takeover|buyout|acquirer, buys|bought, to|will buy|purchase, @ buying|purchases, take+|took
    over, snap+|scoop+ up, take+|taken|go+ .. private, tender offer, bid+|offer for, MONEY .. bid|purchase,
    majority|controlling|remaining stake|interest, purchase of, suitor+, joins @, join+ .. family,
    hostile|unsolicited|sweetened|takeover .. bid|offer|approach, make+|launch+|raise+|sweeten+|table+ .. bid,
    take+|gain+ .. control, gobble+ up, acqui hire+
  merger: >-
    merge+, merger+, combine+ with, to combine, business combination, all stock|cash deal|transaction
  divestiture: >-
    divest+, divestiture+|divestment+|disposal+, sell+|sold|offload+|unload+|shed+ .. $unit, sale of, $unit sale,
    sell+|sold .. for|in MONEY, explore+|weigh+|consider+|mull+ .. sale, up for sale, sell+ itself, strategic
    alternatives
  spin_off: >-
    spin+|spun off|out, spinoff+|spinout|demerger|breakup, carve+ out, split+|separate+ into, separation of

partnership:
  joint_venture: >-
    joint venture+, jv, form+|create+ .. venture
  contract_win: >-
    win+|won|secure+|land+|bag+|receive+|get+|clinch+|award+|book+|nab+|snag+ .. contract+|order+|deal|tender|mandate,
    selects|chooses|picks|adopts, selected|chosen|picked|tapped by|for|to|as, taps .. for|to, to supply|provide|deliver,
    supply|offtake|purchase|services|distribution|charter agreement+|deal+|contract+, orders NUM, MONEY ..
    contract+|order
  licence: >-
    license+|licence+ .. $deal|to|from|rights, exclusive .. license|licence|rights, rights deal+|agreement
  alliance: >-
    partner+ with|to|on|for, partnership+|alliance|collaboration+|cooperation|sponsorship|codeshare|consortium,
    collaborate+, team+ up|with, join+ forces|hands, tie+ up, work+ with|together, co develop+, jointly, @ partners,
    sign+|ink+|strike+|struck|enter+|reach+|seal+|renew+|extend+|expand+|forge+ .. $deal, deal|pact|agreement with,
    official .. partner|sponsor|supplier, become+|welcome+|join+ .. sponsor+|sponsorship|member+, rope+ in,
    ally|allies|pairs with|up, joins .. member, welcome+ .. member+, integrate+ with, end+|sever+|terminate+|cut+ ..
    partnership|ties|alliance|relationship|agreement, alliances, talks with

leadership:
  board_change: >-
    appoint+|name+|elect+|add+|join+|welcome+|nominate+|leave+|resign+|exit+|quit+ .. board, board ..
    appointment+|changes|seat+, new|independent director+, new board member+
  departure: >-
    step+ down|aside, resign+, resignation|ouster|ousted|ousts, retire+ as|after|from, to retire, retires, $officer ..
    leave+|depart+|exit+|quit+|departure+|retirement|dies|fired, fire+|sack+|dismiss+|lose+|remove+ .. $officer
  appointment: >-
    appoint+, appointment+, name+|hire+|tap+|promote+|elevate+|pick+|poach+|recruit+|elect+|welcome+ .. $officer,
    new|next|interim|incoming|acting $officer, join+ .. as, succeed+ .. as, succession|successor, take+ .. helm|reins,
    leadership|management|executive|ceo|cfo change+|transition|shakeup|shake|reshuffle|search, name+|hire+|tap+ ..
    lead|run

investment:
  funding_round: >-
    raise+|secure+|close+|land+|nab+ MONEY, series a|b|c|d|e|f, funding|seed|financing|investment round, fundraise+,
    MONEY .. funding|round|grant, lead+|led|join+ .. round, raise+ .. valuation|capital|funds, venture fund,
    funding|investment|round led by
  stake: >-
    take+|took|buy+|acquire+|build+|raise+|increase+|sell+|boost+|disclose+|amass+ .. stake, minority|PCT|MONEY|equity
    stake, invest+ in, invest+ .. MONEY in, strategic|equity investment+, invest+|inject+|put+|pour+ .. in|into @,
    funding|backing|grant from, investment in|from, backs .. startup
  capital_raise: >-
    ipo|flotation|refinancing|refinances|placement, go+ public, public|stock|share|equity|secondary|$debt
    offering+|sale|issue|issuance, price+|issue+|sell+|offer+|secure+|launch+ .. $debt, senior .. notes, credit
    facility|line|agreement, rights issue|offering, capital raise|increase|injection, offering of, pricing of,
    commercial paper+, qip|ncd+|securitization|securitisation|bailout, raise+ .. via|through, MONEY .. $debt

expansion:
  hiring: >-
    hire+|recruit+|add+|create+ .. $jobs, hire+ NUM|thousands|hundreds, hiring spree|drive|push, NUM new jobs
  new_site: >-
    open+|build+|inaugurate+|establish+|construct+|plan+|unveil+|relocate+|lease+|add+ .. $site, new|first|second ..
    $site, break+|broke ground, groundbreaking, grand opening, set+ up .. $site, MONEY .. $site, opens
  capacity: >-
    expand+|boost+|double+|increase+|ramp+|add+|raise+|triple+ .. capacity|production|output|manufacturing|fleet|$site,
    $site|capacity|manufacturing expansion|investment, invest+|spend+|commit+|pledge+ .. MONEY, start+|begin+ ..
    production|construction|operations, commission+ .. $site|mw|gw|line, NUM mw|gw, resume+|restart+ ..
    production|flights
  new_market: >-
    expand+|expansion to|into|in|across, enter+|entry .. market+, expand+ ..
    presence|footprint|network|operations|coverage, new|nonstop|direct .. route+|flights|destinations|markets,
    launch+|add+|start+ .. route+|flights, launches|debuts|arrives in

product:
  approval: >-
    fda|ema|chmp|mhra|nmpa ..
    approve+|approval|clear+|clearance|accept+|grant+|nod|authorize+|authorization|reject+|designation|review,
    win+|receive+|get+|secure+|gain+|earn+ .. approval|clearance|nod|authorization|authorisation|certification, ce mark,
    approved for|in
  trial_result: >-
    phase NUM|i|ii|iii|2b|3b|1b|2a, topline|endpoint+|efficacy, late|mid|early stage, trial|study ..
    results|data|show+|fail+|success, drug|vaccine|therapy|pill|treatment .. trial|study|patients
  launch: >-
    launch+, unveil+|introduce+|debut+, roll+ out, rollout, releases|released, now|generally available, general
    availability, tease+, spied|spotted .. test+, specs, rumors|rumours|leak+ .. release|price|features|design,
    delay+|postpone+ .. launch|release, announcing, reveal+|announce+|add+|offer+|bring+|test+ .. new, go+ live, next
    gen|generation, new .. product+|service|platform|app|tool+|model+|menu|chip+|lineup, pilot+|trial+ of, to pilot,
    pilots|trials
  update: >-
    VERSION, new feature+|capabilities|version, update+|upgrade+|enhance+|revamp+|redesign+ ..
    app|platform|features|software, add+ .. feature+|support, updates|refreshes|enhances|upgrades its

restructuring:
  insolvency: >-
    bankruptcy|bankrupt|insolvency|insolvent|receivership|liquidation|liquidate, chapter NUM, into|enter+
    administration, creditor protection
  job_cuts: >-
    $cut .. $jobs, lay+|laid off, layoff+|redundancy|redundancies|furlough+|downsize+, job|staff|workforce|headcount
    cuts|losses|reduction+, hiring freeze, freeze+|pause+ hiring, voluntary .. buyouts|exit|retirement|separation, jobs
    .. risk|go, fire+|sack+ NUM|hundreds|thousands
  closure: >-
    close+|shut+|shutter+|idle+|mothball+ .. $site, shut+|wind+ down, closure+|closings, cease+|end+|halt+|suspend+ ..
    operations|production, exit+|quit+|withdraw+|retreat+ .. market+|$unit, pull+|bow+ out, scale+|step+ back,
    stop+|suspend+|halt+|pause+ .. flights|flying|selling|service|sailings, phase+ out, discontinue+,
    shelve+|scrap+|cancel+|abandon+ .. $site|project
  reorganisation: >-
    restructure+|reorganize+|reorganise+, reorganization|reorganisation|reorg|overhaul+, cost cut+|savings|reduction,
    $cut .. costs|spending|expenses, turnaround|transformation plan, streamline+|simplify+|consolidate+ ..
    $unit|structure

financial:
  guidance: >-
    raise+|lift+|$cut|lower+|boost+|hike+|reaffirm+|maintain+|withdraw+|pull+|update+|issue+|reiterate+|confirm+|suspend+|narrow+|up+
    .. $outlook, profit|revenue|sales warning|$outlook, warn+|forecasts|expects|sees|projects|guides|flags ..
    $figure|hit|charge, guidance, weak|upbeat|strong|soft $outlook, $outlook .. $move, $figure $outlook
  results: >-
    report+|post+|announce+|deliver+|log+|record+ .. $figure, $period .. $figure, $figure $move,
    beat+|miss+|top+|exceed+ .. estimates|expectations|forecasts, trading update|statement, cash burn|flow, burn+ ..
    cash|MONEY, sells|sold|delivers|delivered NUM .. vehicles|units|cars|tractors|trucks|jets, pat, swing+|return+ to ..
    profit|loss, earnings call .. highlights|summary, impairment|writedown, eps of, net income|profit|loss,
    earnings|results call summary|transcript|highlights, lag+|trail+|meet+ .. forecast+|estimates|expectations, $figure
    .. PCT, MONEY in losses, bottom|top line
  dividend: >-
    declare+|raise+|increase+|hike+|boost+|$cut|suspend+|announce+|lift+|approve+|initiate+ ..
    dividend+|payout|distribution, dividend hike|increase|cut, quarterly|special|interim .. dividend
  buyback: >-
    buyback+|repurchase+, buy+ back, own shares

regulatory:
  breach: >-
    breach+|cyberattack+|ransomware|hacked|hackers|hack, cyber|security|cybersecurity attack|incident, data
    leak+|theft|stolen|exposed
  recall: >-
    recall+, safety warning|notice|alert|defect
  fine: >-
    fined|fines|penalty|penalties|penalized|penalised, MONEY .. fine|settlement|verdict|damages, settle+, settlement,
    pay+ .. MONEY .. over|resolve, ordered|must to|pay, consent order|decree, plead+ guilty
  investigation: >-
    probe+|investigate+|investigation+|inquiry|subpoena+|raid+|scrutiny, antitrust, warning letter, charged with|over,
    $watchdog .. accuse+|charge+|order+|ban+|warn+|block+|demand+|examine+|question+|sanction+|cite+|find+, import
    alert, form NUM, show cause, wells notice, blacklist+, whistleblower
  lawsuit: >-
    sue+, lawsuit+|litigation|suit|injunction|verdict|infringement|arbitration|indicted, class action, accuse+, allege+,
    court|judge|jury, patent|legal|trademark|copyright case|dispute|battle|fight|trial|challenge|action|claims,
    lose+|win+ .. appeal|case|ruling

noise:
  law_firm: >-
    $holders|deadline alert|notice|reminder, lead plaintiff, reminds|encourages|notifies .. $holders ..
    class|counsel|deadline|losses|inquire|lawsuit|contact, on behalf of .. $holders, $holders .. who lost, $holders with
    .. losses, opportunity to lead, $law_firm .. $holders|investigates|investigating, law firm|offices ..
    investigate+|investigation|announces|$holders, class action firm, secure counsel, lost money on
  market_advert: >-
    cagr, market size|share .. YEAR|forecast|report|analysis|trends, market .. reach|worth|hit|surpass|grow .. by YEAR,
    market .. key|top|major players, market|industry research|analysis|outlook|forecast report|YEAR,
    researchandmarkets|marketsandmarkets|technavio
  fund_holding: >-
    shares|position|stake|holdings
    sold|bought|purchased|acquired|raised|lowered|trimmed|boosted|increased|reduced|lifted|cut|lessened|decreased by,
    buys|sells|acquires|purchases NUM shares, NUM shares in|of, stock position|holdings, has|holds|owns MONEY ..
    position|holdings|stake, llc|advisors|advisers|management|lp|wealth .. position|holdings in, largest
    position|holding, 13f, insider selling|buying|sells|buys|sold|trades, ceo|cfo|director|evp|svp|officer|vp|insider ..
    sells|sold|buys .. shares|stock, short interest
  rating: >-
    price target+|objective, target price, pt, upgrade+|downgrade+ ..
    buy|sell|hold|neutral|overweight|underweight|outperform|underperform,
    buy|sell|hold|neutral|overweight|underweight|outperform|underperform|consensus|average rating|recommendation,
    initiate+|resume+ coverage, $broker .. upgrade+|downgrade+|bullish|bearish|reiterates|upside, downgraded|upgraded
    at|by|to, top pick+, raise+|lift+|cut+|lower+|trim+|boost+ .. target on|for, analyst calls|ratings, PCT upside,
    moody|fitch|crisil|icra .. affirm+|reaffirm+|rates
  stock_chatter: >-
    $share to buy|watch|sell|own|hold|avoid|consider, should you|i|investors, a buy|sell|bargain, time to buy|sell,
    better buy|stock, undervalued|overvalued, buy the dip, if you .. invested|bought, moving average, options
    activity|trading|volume, stock price .. quote|history|forecast|prediction, outperform+|underperform+|outpace+|lag+
    .. market|competitors|peers|sector, trending stock, growth|value|momentum|dividend|ai stocks|stock, millionaire,
    bull|bear case, fair value, stock analysis, price prediction, NUM week high|low, gap+ up|down, reasons to buy|sell,
    worth buying, buy now|today, is|are|should|can|will|has|could .. $share .. ?, $share .. buy|sell|hold ?, share|stock
    price .. today|target|live, $share .. outperform+|underperform+|overbought|oversold, too late to, what you should
    know, where will .. be, stocks .. focus|watch, $share .. all time high, open interest, technical analysis, intrinsic
    value, passive income, vs|versus .. $share, cramer, buy or sell|hold|wait, hold forever, dividend kings|aristocrats,
    top gainers|losers, valuation .. check|after|following, assessing .. valuation, $share .. cheap|expensive|bargain, ^
    prediction :, stop loss, stoploss, ^ buy|sell|short|accumulate|avoid|hold @
  round_up: >-
    stocks making, biggest|premarket|midday movers|moves, market wrap|today|talk|close,
    dow|futures|ftse|sensex|nifty|stoxx|nikkei .. $move, roundup|newsletter|digest|recap, round up, week ahead,
    week|year|month in review, this week in, things to know, trending tickers, stock market, wall street ..
    ends|closes|opens|higher|lower, dow jones
  preview: >-
    earnings preview, what to expect, ahead of .. earnings|results, to report|announce|release|host ..
    results|earnings|call, expected to .. earnings, announce+|set+|schedule+ .. date|webcast ..
    results|earnings|call|QUARTER, results|earnings .. date|webcast, conference call, before earnings, to
    present|participate|speak|attend|exhibit|showcase, fireside chat, earnings .. next week, $figure
    seen|likely|expected
  award: >-
    named|recognized|recognised|ranked|honored|honoured .. leader|best|top|most|among|list|one, win+|won|earn+ ..
    award+|honors|prize|recognition, magic quadrant, place+ to work, named|wins|won .. of the year, finalist+|awards
  charity: >-
    donate+|donation+|volunteer+|scholarship+|charity|philanthropy|nonprofits, celebrate+, anniversary,
    sustainability|esg|impact report, give+ back
  shopping: >-
    PCT|MONEY off, black friday, prime day, cyber monday, promo|coupon|discount code+, best .. deals, lowest price, on
    sale for, just|only|under MONEY, shoppers say|love
  guide: >-
    ^ how to, tips|tutorial|webinar|podcast|episode|checklist|explained|explainer, guide to|for, best practices, ^ NUM
    ways|things|reasons|steps|lessons, getting started, case study, ^ what is|are, deep dive, lessons learned|from,
    interview with, q & a

timing:
  rumour: >-
    reportedly|rumor+|rumour+|speculation|leak+, in .. talks|discussions|negotiations, talks to|with|for|over|on, said
    to, sources|source say|says|said, consider+|weigh+|mull+|explore+|eye+|ponder+|evaluate+, nears|nearing, close to,
    could|may|might, potential|possible, interested in, takeover interest|target|approach, report says|claims, people
    familiar, set|expected|likely to, upcoming, in the works, working on, looking|looks|seeks|preparing|prepares|poised
    to, :|- report|reports|sources|source, ^ report|exclusive|scoop :
  recap: >-
    in|into focus|spotlight, signals|highlights|shows|raises .. questions|shift|confidence|strategy,
    narrative|valuation|takeaways, after|following|amid|despite, last year|month|quarter, years|months|weeks
    ago|after|later|on, look+ back, what .. means, why, how, recent|recently, since

role:
  former: >-
    former|ex|onetime @, @ alum|alumni|alumnus|veteran|veterans|vet, left|quit|leaving @,
    hire+|poach+|tap+|recruit+|lure+ @ exec|executive|banker|engineer+|veteran|partner|'s
  relative: >-
    @
    backed|supplier+|rival+|competitor+|challenger|peer+|partner|customer|contractor|franchisee|dealer|reseller|killer|linked,
    @ 's supplier+|rival+|competitor+|peers, backed|funded by @
  compared: >-
    to rival @, rivaling|rivalling|challenge+|than|like|unlike|vs|versus|against|including|overtake+ @, take+ on @,
    compete+ with @, blow|threat|answer|alternative to @
  platform: >-
    powered|built|based|accelerated|running by|on|with @, using|featuring @, @ powered|based|certified|marketplace,
    available on|at|in @
  speaker: >-
    @ analyst+|strategist+|economist+|survey|study|report|research|data|poll, according to @, ,|: @
    says|said|warns|finds, says|said|warns @, @ ceo|chief|boss|chairman|exec|executive|founder|cfo|president ..
    says|said|warns|sees|on|explains|shares|thinks|believes|talks|calls|predicts
  adviser: >-
    hire+|tap+|pick+ @ .. ipo|sale|listing|advise, @ advise+, led by @ .. loan|debt,
    adviser|advisor|bookrunner|underwriter
  listed: >-
    $comma @ $comma|and|&, @ $comma .. $comma .. $comma
  share_price: >-
    @ stock|shares|share, @ 's stock|shares|share|valuation, shares of @
  economy: >-
    recession|gdp|inflation|economy|fed|rates|yields|treasuries|equities|brent|bitcoin|gold|rally|bubble|selloff, s & p,
    oil|gas|copper price+
  denial: >-
    deny+|denied|refute+|dismiss+|reject+ .. report+|rumor+|rumour+|speculation|plans|talks, no plan+|intention, rule+
    out, unlikely|won't|isn't|lacks|not|never
  urging: >-
    urge+|advise+|recommend+|press+|push+|ask+ .. @|shareholders|investors, call+ on|for, should,
    criticise+|criticize+|slam+|blast+|praise+
  announcement: >-
    today announce+|report+|unveil+|launch+|introduce+|release+, announce+ today|that|the|its, said on|it,
    pleased|excited|thrilled|proud|happy|delighted to announce|share|introduce|welcome|launch|release|report, we're|are
    announcing|launching|releasing|introducing
