# Words that stand in and around company names. No company is listed here.
owning_suffixes: >-
  backed, owned, led, based, linked, funded, made, branded, controlled, style
adverbs: >-
  to, now, still, just, also, again, already, close, poised, likely, ready
links: >-
  &, of, de, di, dei, du, the, for
irregular_nationalities: >-
  french, dutch, swiss, greek, israeli, thai, nordic, spanish, danish, polish, irish, finnish
index_as_company: >-
  ceo, cfo, q1, q2, q3, q4, non, to, inc
of_a_listed_company: >-
  share, shares, stock, ipo, fpo, q1, q2, q3, q4, board, shareholders, net
acts_of_a_company: >-
  names, appoints, posts, reports, raises, narrows, widens, approves, acquires, seeks
care: >-
  therapy, therapies, patients, gene, symptoms, diagnosis
eponyms: >-
  disease, syndrome, disorder, lymphoma, palsy, law, theorem, paradox
offices: >-
  evp, svp, vp, ceo, cfo, coo, founder, cofounder, aide
determiners: >-
  a, an, the, this, that, these, those, its, his, her, their, our, your, my, no, any, every, each, another, some, one
auxiliaries: >-
  is, are, was, were, has, have, had, will, would, can, could, may, might, must, should, does, did, do, won, isn,
  hasn, doesn, didn, seen, said, sold, bought, made, took, got, saw, lost, paid, told, kept, fell, rose, sank, led,
  cut, hit, set, found, gave, went, came, built, spent, brought, caught, held, left, met, ran, sent, wrote, grew,
  drew, beat, quit
prepositions: >-
  of, in, on, at, to, for, from, by, with, as, into, over, after, before, amid, against, about, than, vs, versus, v,
  like, via, including, without, between, behind, inside, despite, under, up, down, out, off, through, per, near,
  across
small_words: >-
  and, &, or, but, nor, so, yet, if, is, are, it, be, not, de, la, le, du, des, von, van, der
openers: >-
  why, how, what, when, where, while, whether, who, which, because, since, until, though, although, exclusive, update,
  updated, rpt, refile, brief, corrected, factbox, breaking, watch, report, analysis, review, former, ex, rival,
  rivals, giant, maker, retailer, insurer, carrier, lender, bank, automaker, carmaker, drugmaker, chipmaker, firm,
  parent, owner, partner, supplier, buy, sell, hold, avoid, pick, shop, sue, top, says, say, join, leave, now, today,
  even, only, also, meanwhile
holding_words: >-
  group, holding, holdings, international, worldwide, global, enterprises
division_words: >-
  financial, finance, capital, services, solutions, systems, technologies, technology, digital, software, networks,
  communications, labs, laboratories, health, healthcare, ventures, securities, research, platforms, wireless,
  aerospace, brands, products, stores, markets, business, asset, investment, investments, management, wealth,
  automotive, mobility, music, pictures, studios, interactive, us, usa, america, americas, retail, computer,
  enterprise
trade_words: >-
  entertainment, media, television, minerals, mining, metals, resources, silver, gold, copper, steel, zinc, iron,
  stainless, power, energy, electric, electrical, electricals, electronics, chemical, chemicals, petroleum, oil, gas,
  solar, hospitality, hotels, holidays, resorts, realty, properties, property, homes, estates, reit, trust, bank,
  bancorp, bancshares, banking, insurance, assurance, mutual, life, motor, motors, airlines, airways, air, industries,
  industrial, industrials, engineering, construction, infrastructure, infra, cement, paper, foods, food, beverage,
  beverages, brewing, pharma, pharmaceutical, pharmaceuticals, therapeutics, biosciences, biotech, bio, medical,
  scientific, sciences, surgical, diagnostics, instruments, devices, materials, semiconductor, semiconductors,
  controls, dynamics, robotics, logistics, transport, shipping, freight, railway, cruises, lines, telecom, consulting,
  consultancy, advisors, partners, associates, equity, manufacturing, machines, tools, textiles, mills, works,
  aviation, analytics, design, restaurants, beauty, automation, consumer, truck, tire, rubber, utilities, heavy, tech
generic_openings: >-
  american, general, united, national, international, global, first, standard, royal, new, north, south, east, west,
  western, northern, eastern, central, pacific, atlantic, federal, public, advanced, applied, digital, universal,
  community, deutsche, banco, banca, banque, societe, compagnie, credit, grupo, groupe, saint, st, san, las, los,
  state, great, british, consolidated, bharat, hindustan, nippon
business_nouns: >-
  ceo, cfo, coo, cto, cio, chief, chairman, chairwoman, boss, founder, cofounder, exec, execs, executive, executives,
  director, directors, board, stock, stocks, share, shares, shareholder, shareholders, investor, investors, earnings,
  profit, profits, revenue, revenues, sales, results, quarterly, q1, q2, q3, q4, dividend, buyback, guidance, outlook,
  valuation, ipo, stake, deal, merger, acquisition, takeover, bid, unit, subsidiary, employee, employees, worker,
  workers, staff, layoffs, customer, customers, shoppers, store, stores, plant, factory, refinery, lawsuit, recall,
  spokesperson, spokesman, spokeswoman, eps, gaap, non, headquarters, hq, partnership, breach, outage, net, analyst,
  analysts
business_verbs: >-
  acquires, buys, sells, announces, unveils, launches, introduces, appoints, names, hires, promotes, reports, posts,
  raises, cuts, expands, invests, partners, signs, secures, recalls, settles, sues, files, completes, agrees,
  declares, forecasts, plans, offers, opens, weighs, explores, beats, misses, lays, slashes, extends, debuts, acquire,
  buy, sell, invest, launch, announced, acquired, launched, appointed, reported, agreed, promoted
business_topics: >-
  ceo, cfo, stock, stocks, shares, shareholders, investors, earnings, profit, revenue, sales, quarter, quarterly, q1,
  q2, q3, q4, dividend, merger, acquisition, ipo, billion, bln, bn, million, mln, crore, analyst, analysts, company,
  companies, retailer, retailers, customers, brand, brands, stores, layoffs, antitrust, tickers, premarket, upgraded,
  downgraded, ai, software, app, apps, users, chip, chips, patent, patents, lawsuit, startup, regulators, automaker,
  airline, smartphone
other_topics: >-
  sheriff, shooting, murder, homicide, inmate, stabbing, cocaine, manslaughter, soccer, nhl, nba, mlb, playoff,
  playoffs, quarterback, touchdown, midfielder, striker, goalkeeper, athletes, recipe, recipes, weds, actress,
  horoscope
product_nouns: >-
  watch, music, pay, card, store, tv, app, apps, cloud, news, maps, pro, plus, one, ads, care, rewards, video
place_nouns: >-
  river, rainforest, forest, basin, county, city, valley, island, islands, beach, bay, coast, lake, mountain, street,
  road, avenue, square, park, stadium, arena, center, centre, theatre, theater, field, university, college, school,
  museum, foundation, family, region, province, state, township, festival, parade, prize, award, cup
honorifics: >-
  mr, mrs, ms, dr, sir, dame, lord, lady, pm, president, premier, minister, senator, sen, rep, gov, governor, mayor,
  judge, coach, speaker, prof, professor, actor, actress, singer, st, saint, fort, mount, lake, port
calendar: >-
  monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july,
  august, september, october, november, december
abbreviations: >-
  ai, ar, vr, it, hr, pr, ir, ip, tv, pc, ev, us, uk, eu, un, usa, uae, ceo, cfo, coo, cto, cio, cmo, agm, egm, ipo,
  etf, esg, eps, gdp, cpi, pmi, sec, ftc, fcc, fda, doj, faa, epa, irs, fbi, cia, nsa, cdc, cms, dhs, dod, imf, ecb,
  who, nba, nfl, nhl, mlb, api, app, gpu, cpu, ram, usb, gps, lng, lpg, oil, crm, erp, iot, suv, ice, pm, am, mp, md,
  vp, pt, fy, ytd, yoy, otc, adr, pdf, faq, dna, hiv, ira, ltd, inc, llc, ces, mwc, dei, cpg, psa, atm, ads, ppe, abc,
  cbs, nbc, cnn, bbc, rbi, gst, nse, bse, m & a, r & d, q & a, p & l, p & c, s & p, b & b, r & b, o & g, e & p, f & b,
  f & o
region_codes: >-
  apac, emea, latam, mena, dach, anz, asean, gcc, cis, prc
market_indexes: >-
  dow, nasdaq, nikkei, ftse, dax, msci, russell, sensex, nifty, s & p
us_exchanges: >-
  nyse, nasdaq, nasdaqgs, nasdaqgm, nasdaqcm, amex, nysearca, otc, otcmkts
exchanges: >-
  lse, lon, tsx, tse, tyo, asx, nse, nsei, bse, epa, enxtpa, etr, xtra, fra, bit, ams, swx, six, hkex, sehk, krx,
  kose, euronext
irregular_verbs: >-
  bear, beat, become, begin, bet, bid, bite, blow, break, bring, build, buy, catch, choose, come, cut, deal, dig, do,
  draw, drive, eat, fall, feel, fight, find, fly, forecast, foresee, freeze, get, give, go, grow, hang, hide, hit, hold,
  hurt, keep, know, lay, lead, leave, lend, let, lose, make, mean, meet, overcome, overtake, pay, put, quit, read,
  rebuild, ride, rise, run, say, see, seek, sell, send, set, shake, shed, shoot, shrink, shut, sink, sit, slide, speak,
  spend, spin, split, stand, steal, stick, strike, swing, take, teach, tell, think, throw, undercut, unwind, uphold,
  wake, win, withdraw, write
# Each also counts with a final s.
industries:
  finance: >-
    financial, finance, bank, banking, bancorp, bancshares, lender, loan, mortgage, deposit, insurance, insurer,
    assurance, annuity, underwriting, fintech, payment, brokerage, wealth
  property: property, properties, realty, reit, estate, mall, tenant, landlord, apartment, homebuilder
  health: >-
    health, healthcare, pharma, pharmaceutical, drug, drugmaker, therapy, therapeutic, vaccine, cancer, oncology, fda,
    patient, disease, clinical, biotech, medical, medicine, hospital, surgical, diagnostic, treatment
  energy: >-
    energy, utility, utilities, oil, gas, power, nuclear, reactor, solar, grid, pipeline, refinery, lng, electricity,
    renewable, petroleum, crude, drilling, megawatt
  technology: >-
    technology, technologies, tech, software, cloud, chip, chipmaker, semiconductor, cyber, cybersecurity, computing,
    computer, server, smartphone, app, electronic
  consumer: >-
    retail, retailer, consumer, shopper, grocery, supermarket, beer, brewer, wine, spirits, beverage, drink, food,
    snack, restaurant, apparel, fashion, luxury, cosmetic, tobacco
  industry: >-
    industrial, industries, automotive, automaker, carmaker, motor, car, vehicle, truck, steel, mining, miner, metal,
    chemical, machinery, aerospace, defense, defence, navy, shipbuilding, shipbuilder, shipyard, submarine, missile,
    hvac
  transport: >-
    travel, logistics, transport, airline, flight, airport, cruise, hotel, freight, railroad, railway, shipping,
    passenger
  media: >-
    telecom, telecommunication, media, broadband, wireless, 5g, streaming, film, movie, television, broadcaster,
    publisher, publishing, book, entertainment
country_words:
  United States: us, american
  United Kingdom: british
  France: french
  Netherlands: dutch
  Switzerland: swiss
  Spain: spanish
  Denmark: danish
  Ireland: irish
  India: indian, rs, crore, cr
  Australia: australian
# What follows the dot in a ticker.
markets:
  United Kingdom: l
  Germany: de
  France: pa
  Italy: mi
  Spain: mc
  Netherlands: as
  Switzerland: sw
  Japan: t
  Canada: to
  India: ns, bo
  Australia: ax
