# Words by which merging reads a headline.
press_words: >-
  news, times, post, journal, daily, weekly, herald, tribune, gazette, magazine, observer, chronicle, wire, newswire,
  online, insider, today, com, business, markets, finance, money, economy, companies, technology, report, update
filler: >-
  s, t, new, says, said, today, announces, announced
takes_a_party: >-
  acquire, acquires, acquired, acquiring, buy, buys, bought, purchase, purchases, appoint, appoints, appointed, names,
  named, hires, hired, elects, elected, promotes, promoted, taps, welcomes, nominates, sues, sued, selects, picks,
  chooses, divests, sells
leads_to_a_party_of: >-
  acquisition, purchase, takeover, buyout, sale, appointment, election, retirement, resignation, departure
leads_to_a_party_with: >-
  partners, partner, partnership, alliance, deal, agreement, contract, venture, merger, merge, merges, collaboration,
  collaborates, teams, team, up, forces, pact, talks, settles, settlement, integrate, integrates, working, works
leads_to_a_party_from: >-
  contract, order, orders, deal, investment, funding
leads_to_a_party_by: >-
  acquired, bought, sued, fined, selected, chosen, picked
leads_to_a_party_to: >-
  sells, sell, sale, unit, business, division, stake
follows_a_party: >-
  joins, join, resigns, retires, retire, steps, step, quits, leaves, departs, named, appointed, elected, promoted,
  selects, picks, chooses, taps, sues, fines, awards, acquires, buys, invests, partners, partner, team, announce,
  sign, form, contract, order
descriptions: >-
  new, former, ex, maker, startup, firm, rival, specialist, provider, developer, supplier, operator, business,
  division, assets, back, now, majority, minority, remaining, million, billion, two, three, major, leading, strategic,
  multi, year
never_names: >-
  s, mr, ms, mrs, dr, nyse, nasdaq, bn, mln, bln, update, exclusive, brief, fintech, biotech, cybersecurity
site_words: >-
  plant, factory, facility, office, store, hub, centre, center, campus, warehouse, mill, mine, refinery, site,
  headquarters, lab, branch, hotel, route, flights, opens, open, expands, expansion, launches, enters, build, builds,
  closes, close, contract
makes_a_description: >-
  s, based, backed, owned, listed, veteran, exec, alum, banker, insider
launches: >-
  launches, unveils, introduces, debuts, releases, recalls
