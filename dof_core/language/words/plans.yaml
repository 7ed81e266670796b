names: >-
  free, basic, basics, starter, start, startup, lite, light, essential, essentials, standard, plus, pro, professional, premium,
  premier, team, teams, business, growth, grow, scale, advanced, enterprise, ultimate, unlimited, elite, personal, individual,
  family, couple, duo, solo, hobby, developer, community, agency, corporate, organization, organisation, student, bronze, silver,
  gold, platinum, diamond, core, max, launch, custom, company, studio, creator, expert, complete, deluxe, mini, small, medium,
  large, ultra, value, open source, pay as you go, pay per use, lifetime, freelancer, entry, basis, gratis, gratuit, kostenlos, básico, entreprise,
  individuals, startups, grátis, gratuito, essentiel, esencial, profesional, profissional, empresarial, unternehmen, self hosted
# A short line with one of these is seldom a plan's name.
never: >-
  popular, recommended, best value, best seller, best deal, best for, best choice, save, saving*, off, discount, coming soon, limited time,
  include*, including, everything, features, feature, billed, billing, per, starting, starts, from, price, prices, pricing, plans,
  choose, select, compare, buy, get, try, sign up, subscribe, contact, request, book, talk, learn more, see, view, upgrade, order,
  start now, start free, start your, start for, add to, subtotal, vat, tax, what, how, why, for, your, our, you, we, faq, up to,
  add on*, only, was, now, usd, eur, gbp, fee, fees, cost, costs, questions, money back, credit card, beliebt*, empfohlen, preis*
labels: >-
  price, prices, pricing, plans, feature, features, includes, included, from, starting at, starts at, only,
  plan, tier, package, subscription, users, user, storage, support, month, year, mo, yr, or, and, then, each
stickers: new, hot, beta, sale, featured, best, coming soon, save *, * off
ribbons: ribbon, sticker, popular
cycles: monthly, yearly, annual, annually, quarterly, weekly, monatlich, jährlich
hints: "*name, *title, head, header, heading, tier"
free: free, free forever, forever free, always free, free for ever, free of charge, gratis, grátis, gratuit, gratuito, kostenlos, 無料
quote: >-
  contact, custom, customized, quote, talk to, let's talk, let’s talk, call us, on request, upon request, get in touch, tailored,
  ask us, speak to, request pricing, poa, let's chat, let’s chat, ask for, volume pricing, auf anfrage, individuell*, kontakt*,
  sur devis, sur mesure, contacter, contactez, a medida, contacta*, contáct*, consultar, sob consulta, su richiesta, op aanvraag,
  お問い合わせ
# A button with one of these buys a plan.
buy: >-
  get started, start*, sign up, signup, buy, subscribe, try, trial, choose, select, order, upgrade, download, purchase, book, join,
  add to cart, get, demo, schedule, request, kaufen, testen, bestellen, wählen, commencer, essayer, choisir, comprar, empezar, assinar, contratar
# A line that begins with one of these stands under a price, which a script may not have filled in.
rates: per, month, mo, year, yr, a month, a year, billed, pro monat, par mois, al mes
# A bracket with one of these is no part of a name.
remarks: month*, year*, annual*, popular, recommended, save, new, beta, user*, seat*
sections: plans, pricing, packages, your plan, a plan
# A sum after one of these is no plan's price.
not_price: >-
  save, saves, saving*, worth, value, was, regularly, normally, additional, extra, add on*, setup, set up, up to, over, under, than,
  credit*, raised, minimum, renews, includes, included, overage
not_price_after: off, in, of, credit*, value, insurance, coverage, revenue, setup, set up, discount, savings, million, billion, bn, additional, extra
extras: add on*, extras, optional, faq, faqs, frequently asked, questions, calculator, competitor*
struck: strike*, line through, old price, price old, was price, original price, price original, crossed*, compare at
periods:
  month: month, monthly, mo, mth, mos, mon, pm, pcm, monat*, mois, mes, mês, maand
  year: year, yearly, yr, annum, annual, annually, pa, jahr, jährlich, año, ano, jaar
  week: week, weekly, wk
  day: day, daily
  hour: hour, hourly, hr
  once: once, one time, one off, lifetime, einmalig
# A changed sentence with one of these touches what is on offer.
offer: >-
  trial, refund*, discount*, billed, billing, cancel*, fee, fees, unlimited, included, per user, per seat, per month, guarantee,
  contract, minimum, limit, limits, charge*
fees: setup, set up, onboarding, fee, fees, activation, installation, implementation, training
surcharge: additional, extra, add on
custom_price: custom, custom pricing, custom price, custom quote, customized, customized pricing, custom plan
sales: contact sales, talk to sales, contact our sales
# What changes along with the currency or the period.
basis: month*, mo, year*, yr, annual*, annum, billed, billing, save, usd, eur, gbp, dollars, euros, pounds, vat, tax, taxes
price_rows: price*, pricing, cost, month*, year*, annual*, subscription, billed, from, starting, preis*
cents: cent, cents, decimal*, fraction*
badges: most chosen, top pick, our pick, best deal, best choice, beliebt*, empfohlen, populaire, popular, recommended, best value, best seller
