# Every key is optional. The manual's settings page lists them all.

# Weeks run from Monday 00:00 to Sunday 24:00 in this zone.
timezone: UTC

# An address at which site owners can reach you. SEC filings are read only once it is set.
# contact: deals@example.com

# With ANTHROPIC_API_KEY in the environment an LLM judges; without it, the embedded judge is used.
# llm:
#   monthly_budget: 50

# report:
#   picks_per_vertical: 2
#   deck_template: template.pptx
