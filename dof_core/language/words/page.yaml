agree: accept, agree, allow, got it, ok, okay, reject, decline, dismiss, close, x, akzeptieren, accepter
teaser_headings: >-
  latest news, latest posts, latest articles, latest insights, latest from, latest stories, latest updates, recent posts, recent news,
  recent articles, from the blog, from our blog, our blog, in the news, related articles, related posts, related content,
  related resources, you may also like, you might also like, upcoming events, testimonials, customers say, clients say,
  customers are saying, people say, people are saying, users say, newsletter, follow us
boilerplate: >-
  all rights reserved, we use cookies to give, accept cookies, accept all cookies, subscribe to our, sign up for our, skip to,
  was this helpful, was this page helpful, was this article helpful, enable javascript, your browser is, back to top
dated: >-
  last updated, last modified, last revised, last reviewed, last edited, last checked, updated, effective, effective date, published,
  posted, as of, version, revision, revised, generated, build, stand, zuletzt aktualisiert, mise à jour
calendar: >-
  january, february, march, april, may, june, july, august, september, october, november, december, jan, feb, mar, apr, jun, jul,
  aug, sep, sept, oct, nov, dec, januar, februar, märz, mai, juni, juli, oktober, dezember, janvier, février, mars, avril, juin,
  juillet, août, septembre, octobre, novembre, décembre, enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre,
  octubre, noviembre, diciembre
counted: >-
  views, visitors, visits, likes, followers, stars, reviews, ratings, comments, shares, downloads, people, customers, companies,
  businesses, members, subscribers, readers, online, installs, forks, votes, reads, uptime, developers, teams, brands
loading: loading, please wait, fetching, something went wrong, failed to load, could not load, unable to load, couldn't load, try again later
more: load more, show more, view more, see more, view all, see all, more results, more jobs, next page, mehr laden
no_jobs: >-
  no open positions, no open roles, no openings, no vacancies, no current openings, no current vacancies, no job openings, no jobs,
  no positions, not hiring, not currently hiring, any open positions, any openings, any vacancies
# Headings and links that name no product, place or job.
generic: >-
  learn more, read more, find out more, see all, view all, contact, get started, get in touch, sign up, log in, apply, request, book a,
  why, how, what, who, our, your, we, us, faq, faqs, overview, features, benefits, resources, pricing, products, solutions, services,
  locations, offices, careers, newsletter, subscribe, ready, questions, about, customers, testimonials, directions, meet, join
job_links: job, jobs, career*, position*, opening*, vacanc*, role, roles, posting*, apply, opportunit*, stelle*, gh jid

# The last step of an address, or the whole text of a link, in order of preference.
surfaces:
  leadership: >-
    leadership, leadership team, executive team, executive leadership, executive management, management team, senior management,
    executives, executive committee, management, leaders, meet the team, team, people, board of directors, board, vorstand
  pricing: pricing, plans and pricing, pricing plans, plans, prices, preise, tarifs
  careers: careers, career, jobs, open positions, open roles, vacancies, join us, work with us, karriere
  products: products, all products, products and services, product, solutions, services, brands, produkte
  locations: locations, offices, office locations, global offices, global presence, where we operate, where we are, standorte
  investors: investors, investor relations, investor, ir
  news: newsroom, news, press releases, news releases, press, media, media centre, media center, presse
  blog: blog
  changelog: changelog, release notes, whats new, what's new, releases
  api: api, api reference, api docs
  docs: docs, documentation, developers
  legal_terms: terms of service, terms of use, terms and conditions, terms conditions, terms, tos, agb
  legal_privacy: privacy policy, privacy notice, privacy statement, privacy, datenschutz*
  security: security, trust center, trust centre, trust
  sustainability: sustainability, esg, corporate responsibility, responsibility
  status: status, system status
  partners: partners
  customers: customers, clients
  support: support, help center, help centre, help
  about: about us, about, who we are, company, über uns, unternehmen
incident: outage, degraded, incident, maintenance, disruption, investigating
breaking: deprecated, sunset, removed, breaking, post, put, patch, delete, required
cookie_notice: use cookies, uses cookies, use of cookies, cookie policy, cookie settings, verwendet cookies, verwenden cookies
openings: open positions, open roles, openings, vacancies, search jobs, view jobs, see jobs, all jobs, find a job, job search
login: login, log in, sign in, sso, 404, not found, error
legal_topics: newsletter, testimonials
