# The verticals that accounts belong to, and the signals that DOF looks for.
# Add, rename or remove either: prompts, checks and dropdowns follow this file.
# A category of your own needs a definition and a few example headlines, with "Acme" for the company.
verticals:
  - Financial Services
  - Healthcare & Life Sciences
  - Technology
  - Telecom & Media
  - Industrial & Automotive
  - Retail & Consumer
  - Energy & Utilities
  - Travel & Logistics

# The usual CRM industries, such as Banking or Computer Software, find their vertical alone. Map any others here.
# industries:
#   Consulting: Technology

categories:
  acquisition:
    definition: The company buys, sells, merges with or spins off a business, or is itself bought.
    subtypes: [acquisition, merger, divestiture, spin_off]
    strength: {1: a small asset sale, 2: a minor purchase, 3: a bolt-on deal, 4: a deal of $100 million or more, 5: a deal of $1 billion or more or a change of control}
    examples: ["Acme to acquire Norvik for $1.2 billion", "Acme sells its coatings unit"]
    why_it_matters: A deal brings integration or separation work, and reopens supplier and system choices.
  partnership:
    definition: The company forms an alliance or joint venture, licenses something, or wins or awards a contract.
    subtypes: [alliance, joint_venture, contract_win, licence, tender, contract_end]
    strength: {1: a sponsorship, 2: a routine tie-up, 3: a named strategic alliance, 4: a large multi-year contract or joint venture, 5: a commitment of $1 billion or more}
    examples: ["Acme and Norvik form a joint venture", "Acme wins a five-year rail contract"]
    why_it_matters: A new partner shows where budget is going, and delivery usually needs outside help.
  leadership:
    definition: An executive or board member joins, leaves or changes role.
    subtypes: [appointment, departure, board_change]
    strength: {1: a middle manager, 2: a board seat, 3: a division head, 4: a C-level officer, 5: the chief executive}
    examples: ["Acme names a new chief financial officer", "Acme's chair steps down"]
    why_it_matters: New leaders review priorities and suppliers in their first hundred days.
    page_subtypes: [NEW_EXECUTIVE, EXECUTIVE_NO_LONGER_LISTED, EXECUTIVE_TITLE_CHANGE, LEADERSHIP_CHANGE]
  investment:
    definition: The company raises capital, or takes or receives a minority stake.
    subtypes: [funding_round, stake, capital_raise]
    strength: {1: a token sum, 2: routine refinancing, 3: a notable round or stake, 4: $100 million or more, 5: $1 billion or more or a flotation}
    examples: ["Acme raises $120 million", "Acme takes a 10% stake in Norvik"]
    why_it_matters: Fresh capital comes with plans to spend it, and those are being set now.
  expansion:
    definition: The company opens sites, enters markets, adds capacity or hires at scale.
    subtypes: [new_site, new_market, capacity, hiring]
    strength: {1: a single outlet, 2: a small office, 3: a new market or site, 4: $100 million or 500 jobs, 5: $1 billion or more}
    examples: ["Acme to build a plant in Ohio", "Acme enters Brazil"]
    why_it_matters: New sites and markets need systems, people and local partners before they open.
    page_subtypes: [NEW_LOCATION, COUNTRY_EXPANSION, HIRING_SURGE, AI_HIRING]
  product:
    definition: The company launches a product or service, wins an approval or reports trial results.
    subtypes: [launch, update, approval, trial_result]
    strength: {1: a minor update, 2: a routine launch, 3: a new product line, 4: a major approval or platform, 5: a launch that changes the business}
    examples: ["Acme launches a fraud detection service", "Regulator approves Acme's heart drug"]
    why_it_matters: A launch has to be built, sold and supported at scale.
    page_subtypes: [NEW_PRODUCT, NEW_PRICING_TIER]
  restructuring:
    definition: The company cuts jobs, closes sites, reorganises or enters insolvency.
    subtypes: [job_cuts, closure, reorganisation, insolvency, system_migration]
    strength: {1: a small closure, 2: a team reshuffle, 3: hundreds of jobs, 4: thousands of jobs, 5: insolvency or a company-wide overhaul}
    examples: ["Acme to cut 4,000 jobs", "Acme closes 150 stores"]
    why_it_matters: Pressure on cost opens talks on outsourcing, automation and disposals.
    page_subtypes: [HIRING_FREEZE_SIGNAL, OFFICE_REMOVED]
  financial:
    definition: The company reports results, changes guidance, or declares a dividend or buyback.
    subtypes: [results, guidance, dividend, buyback]
    strength: {1: a routine dividend, 2: results as expected, 3: changed guidance or a large buyback, 4: a profit warning, 5: a shock that threatens the business}
    examples: ["Acme's third-quarter profit rises 12%", "Acme lowers its outlook"]
    why_it_matters: The numbers show whether the next conversation is about growth or about cost.
  regulatory:
    definition: The company is sued, fined or investigated, suffers a breach, or recalls a product.
    subtypes: [lawsuit, fine, investigation, breach, recall, outage]
    strength: {1: a minor claim, 2: a routine suit, 3: a formal investigation or recall, 4: a large fine or breach, 5: a penalty of $1 billion or more}
    examples: ["Acme fined $12 million over record keeping", "Acme recalls 450,000 cars"]
    why_it_matters: Remediation comes with a deadline, a budget and the board's attention.
