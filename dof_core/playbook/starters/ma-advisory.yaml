# What your firm sells. Signals that fit it are ranked first. Check an edit with `dof playbook try`.
# Write each trigger as a short headline, with "Acme" for the account. Triggers match by meaning.
offerings:
  Sales and carve-outs:
    description: We find buyers for businesses and run their sale or spin-off.
    triggers:
      - Acme to sell a business unit
      - Acme to spin off a division
      - Acme sells its stake in a company
      - Acme starts a strategic review
    buyers: [CFO, Head of Corporate Development]
  Acquisitions:
    description: We find, value and negotiate purchases for companies that grow by deals.
    triggers:
      - Acme to acquire a company
      - Acme completes its acquisition of a company
      - Acme agrees to merge with a rival
      - Acme buys a stake in a company
    buyers: [CEO, CFO, Head of Corporate Development]
  Takeover defence:
    description: We advise boards that face a bid or an activist.
    triggers:
      - Acme receives a takeover offer
      - An activist investor builds a stake in Acme
    buyers: [CEO]
  Capital and debt advice:
    description: We arrange financing, and restructure debt that has become too heavy.
    triggers:
      - Acme raises $1 billion in a bond offering
      - Acme raises money in a share sale
      - Acme files for bankruptcy protection
    buyers: [CFO, Treasurer]

# A win by one of these at an account is marked as that.
# competitors: [Norvik Partners]

# A weaker signal is never picked, however well it fits.
min_strength: 3
