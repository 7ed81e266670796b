# Every subtype, with its default importance.
subtypes:
  JOB_COUNT_INCREASE: 0.35
  JOB_COUNT_DECREASE: 0.35
  AI_HIRING: 0.5
  NEW_JOB: 0.2
  HIRING_SURGE: 0.6
  HIRING_FREEZE_SIGNAL: 0.62
  PRICE_INCREASE: 0.6
  PRICE_DECREASE: 0.6
  NEW_PRICING_TIER: 0.55
  PRICING_TIER_REMOVED: 0.5
  PRICING_CHANGE: 0.35
  NEW_EXECUTIVE: 0.66
  EXECUTIVE_NO_LONGER_LISTED: 0.64
  EXECUTIVE_TITLE_CHANGE: 0.55
  LEADERSHIP_CHANGE: 0.5
  NEW_PRODUCT: 0.56
  PRODUCT_REMOVED: 0.45
  PRODUCT_UPDATE: 0.3
  NEW_LOCATION: 0.56
  COUNTRY_EXPANSION: 0.6
  OFFICE_REMOVED: 0.52
  EARNINGS_RELEASE: 0.5
  INVESTOR_UPDATE: 0.4
  NEWS_RELEASE: 0.3
  BLOG_POST: 0.15
  CHANGELOG_ENTRY: 0.2
  DOC_CHANGE: 0.15
  API_CHANGE: 0.3
  TERMS_CHANGE: 0.45
  PRIVACY_POLICY_CHANGE: 0.45
  SECURITY_UPDATE: 0.45
  WEBSITE_CHANGE: 0.2
  HOMEPAGE_REDESIGN: 0.4
  MESSAGING_CHANGE: 0.45
  SUSTAINABILITY_UPDATE: 0.3
  OPERATIONS_UPDATE: 0.3

# What a page change can never prove.
overstated: fired, laid off, layoff*, lay offs, shut down, collapsed, bankrupt*

ai: >-
  ai, a.i., artificial intelligence, machine learning, ml, mlops, deep learning, llm, llms, genai, generative,
  nlp, natural language, computer vision, neural, prompt engineer*, applied scientist, agentic, foundation model*

# An added item is typed by its title first.
item_types:
  EARNINGS_RELEASE: earnings, quarter, quarterly, fiscal, q1, q2, q3, q4, full year results, half year results, interim results
  INVESTOR_UPDATE: investor*, annual report, dividend*, shareholder*, capital markets day
