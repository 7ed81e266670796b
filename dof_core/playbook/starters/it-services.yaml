# What your firm sells. Signals that fit it are ranked first. Check an edit with `dof playbook try`.
# Write each trigger as a short headline, with "Acme" for the account. Triggers match by meaning.
offerings:
  IT outsourcing:
    description: We run data centres, networks and help desks for large companies.
    triggers:
      - Acme seeks bids for its IT operations
      - Acme ends its contract with a supplier
      - Acme to cut thousands of jobs to save costs
      - Acme launches a cost-cutting and restructuring plan
    buyers: [CIO, CTO, COO]
  Cloud and AI programmes:
    description: We move core systems to the cloud and put AI to work in them.
    triggers:
      - Acme moves its systems to the cloud
      - Acme replaces its core software platform
      - Acme selects a technology vendor for its digital transformation
      - Acme chooses a supplier of AI tools
    buyers: [CIO, CTO, Chief Digital Officer, Chief Data Officer]
  Cyber security and resilience:
    description: We contain attacks, restore systems and keep them running.
    triggers:
      - Acme discloses a data breach
      - Acme is hit by a cyber attack
      - An outage takes down Acme's services
    buyers: [CISO, CIO]
  Merger integration:
    description: We join or separate the systems of businesses that change hands.
    triggers:
      - Acme to acquire a company
      - Acme completes its acquisition of a company
      - Acme agrees to merge with a rival
      - Acme to sell a business unit
      - Acme to spin off a division
    buyers: [CIO]

# A win by one of these at an account is marked as that.
# competitors: [Norvik Consulting]

# A weaker signal is never picked, however well it fits.
min_strength: 3
