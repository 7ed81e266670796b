# What your firm sells. Signals that fit it are ranked first. Check an edit with `dof playbook try`.
# Write each trigger as a short headline, with "Acme" for the account. Triggers match by meaning.
offerings:
  Cost and operations:
    description: We take cost out of operations and redesign organisations.
    triggers:
      - Acme to cut thousands of jobs
      - Acme closes plants and stores
      - Acme announces a restructuring plan
      - Acme cuts its profit forecast
    buyers: [COO, CFO]
  Strategy:
    description: We help new leaders and boards to set a direction.
    triggers:
      - Acme names a new chief executive
      - Acme's chief executive steps down
      - Acme starts a strategic review
      - An activist investor pushes for change at Acme
    buyers: [CEO, Chief Strategy Officer]
  Growth programmes:
    description: We plan and run entries into new markets and large capital projects.
    triggers:
      - Acme enters a new country
      - Acme to invest $500 million in a new plant
    buyers: [COO]
  Post-merger integration:
    description: We plan the first hundred days of a deal and deliver its savings.
    triggers:
      - Acme to acquire a company
      - Acme completes its acquisition of a company
      - Acme agrees to merge with a rival
    buyers: [CFO]
  Regulatory remediation:
    description: We repair the controls that a regulator has found wanting.
    triggers:
      - A regulator fines Acme
      - Regulators open an investigation into Acme
    buyers: [Chief Risk Officer, Chief Compliance Officer]

# A win by one of these at an account is marked as that.
# competitors: [Norvik Consulting]

# A weaker signal is never picked, however well it fits.
min_strength: 3
