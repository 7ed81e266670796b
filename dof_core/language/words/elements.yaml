# The words of class names, ids and ARIA roles, under the roles that they give (see reading/dom/roles.py).
# Two words in a row count as one: "top-bar" is topbar.
roles:
  CHROME FRAME: >-
    nav, navbar, navigation, navi, menu, menubar, submenu, megamenu, masthead, breadcrumb, breadcrumbs, topbar, contentinfo,
    colophon, skiplink, languageswitcher, langswitcher
  CHROME: offcanvas, drawer, login, signin, dropdown
  CHROME NOTICE: pagination, pager
  CHROME EDGE: footer
  EDGE: header
  CHROME OVERLAY CONSENT: cookie, cookies, consent, gdpr
  CHROME OVERLAY FRAME: onetrust, optanon, cookiebot, cybot, didomi, osano, usercentrics, truste, cky, ccwindow
  CHROME OVERLAY NOTICE: modal, popup, dialog, alertdialog
  OTHER_STORIES NOTICE: sidebar, complementary
  OTHER_STORIES TEASER: related, latest, recent
  OTHER_STORIES: >-
    aside, recommended, recommendations, recommend, popular, trending, outbrain, taboola, similar, rail, recirc, recirculation,
    yarpp, next, prev, previous, morestories, readnext, crosslinks
  COMMENTS: comment, comments, commentlist, disqus, respond, replies, kommentar, kommentare
  EXTRAS NOTICE: >-
    share, sharing, sharedaddy, sharebar, social, socials, newsletter, subscribe, signup, promo, ad, ads, advert, advertisement,
    advertising, adsbygoogle, cta, toc, banner, feedback
  HOVER: rollover, hovercard, tooltiptext
  EXTRAS NOTICE HOVER: tooltip
  NOTICE HOVER: popover
  EXTRAS BUTTON: button, btn
  EXTRAS: >-
    linenumber, linenumbers, lineno, linenos, shares, subscription, dfp, sponsor, caption, figcaption, credit, credits, tags, gallery, slideshow, carousel, toolbar, print,
    donate, rating, copyright, player, lightbox, disclosure, poll
  NOTICE: >-
    announcement, announcements, notification, notifications, alert, promotion, toast, ticker, marquee, countdown, hellobar,
    ofcontents, intercom, chatwidget, livechat, counter, counters
  TEASER: >-
    testimonial, testimonials, review, reviews, teaser, teasers, blogcard, blogpost, blogposts, postcard, newscard, newsitem,
    tweet, tweets, twitterfeed, instagram, casestudy, casestudies
  BYLINE TEASER: author
  BYLINE TEASER DATE: byline
  BYLINE DATE: meta, postmeta, postmetadata, timestamp
  BYLINE: authors, bio, metadata, autor
  LEAD: lead, lede, standfirst, intro, summary, dek, deck, subtitle, subheadline, subhead, excerpt, chapo, abstract
  DATE: date, datum, dateline, time, datetime, postdate, fecha, submitted, authored
  DATE PUBLISHED: published, pubdate, posted, publish, created
  PUBLISHED: publication
  MODIFIED: updated, modified, update, edited, lastmod, datemodified
  TITLE: title, headline, heading, titel
