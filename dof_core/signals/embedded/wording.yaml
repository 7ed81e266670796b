# Why a document is no signal, where the judge is sure of its kind.
noise:
  appearance: It reads as a conference or another appearance.
  award: It reads as an award or a milestone.
  bystander: It reads as another company's news.
  charity: It reads as charity or marketing.
  essay: It reads as an article or a standing page.
  fund_holding: It reads as a routine holding or share dealing.
  incident: It reads as general news that bears the name.
  law_firm: It reads as a law firm's notice.
  market_advert: It reads as an advert for market research.
  notice: It reads as a formal notice.
  opinion: It reads as comment.
  preview: It reads as a preview or a diary notice.
  rating: It reads as an analyst's rating or forecast.
  round_up: It reads as a round-up.
  shopping: It reads as a review, an offer or entertainment news.
  stock_chatter: It reads as stock chatter.

# The headline of a Form 8-K, after the company's name.
filed:
  acquisition: reports a purchase or sale of a business
  merger: reports a merger
  divestiture: reports the sale of a business
  spin_off: reports a spin-off
  leadership: reports a change of officers or directors
  appointment: reports an appointment
  departure: reports an officer's departure
  board_change: reports a change to its board
  investment: reports a financing or an investment
  capital_raise: reports a financing
  job_cuts: reports job cuts
  restructuring: reports a restructuring
  reorganisation: reports a restructuring
  insolvency: reports insolvency proceedings
  results: reports financial results
  guidance: updates its outlook
  dividend: reports a dividend decision
  buyback: reports a share buyback
  lawsuit: reports a legal dispute
  breach: discloses a cybersecurity incident

# Why a signal matters: by "subtype role", else by subtype, else by "category role", else the taxonomy's own line.
# The first line whose {blanks} are sure is used. A line must hold for every event of its kind, good news or bad.
why:
  abandoned:
    - With this deal in doubt, {company}'s plans and the money set aside for it are open again.
  acquisition buyer:
    - A purchase for {money} would give {company} systems, teams and suppliers to bring together.
    - Owning {party} would give {company} systems, teams and suppliers to bring together.
    - A purchase gives {company} a business to integrate, which reopens system and supplier choices.
  acquisition target:
    - A new owner would review {company}'s budgets, systems and suppliers, so reach both sides early.
  acquisition seller:
    - A sale for {money} frees capital at {company}, and what is sold must be separated from shared systems and contracts.
    - A sale means carve-out work at {company}, and a sharper focus for what remains.
  merger:
    - A merger would leave {company} with two of every system, and a savings target to meet.
  spin_off:
    - The business that {company} separates needs its own systems, contracts and advisers from its first day.
  alliance:
    - Its dealings with {party} show where {company} is putting effort, and joint work usually needs outside help.
    - Its choice of partners shows where {company} is putting effort, and joint work usually needs outside help.
  joint_venture:
    - A joint venture needs systems and suppliers of its own, and {company} has a say in them.
  contract_win supplier:
    - A contract worth {money} commits {company} to delivery dates, which pulls in subcontractors and tooling.
    - Work for {party} commits {company} to delivery dates, which pulls in subcontractors and tooling.
    - A new contract commits {company} to a delivery, and the supporting work is placed soon after.
  contract_win customer:
    - "{company} is buying from {party}, which shows where its budget is going and what work will follow."
    - "{company} has chosen a supplier, which shows where its budget is going and what work will follow."
  tender customer:
    - "{company} is seeking bids for work worth {money}, and has not chosen yet."
    - "{company} is seeking bids, and has not chosen yet."
  contract_end customer:
    - "{company} is parting with a supplier, so the work needs a new home."
  contract_end supplier:
    - "{company} is losing a contract, and has revenue to replace or cost to take out."
  licence:
    - A licence has to be turned into revenue, which takes development and go-to-market work.
  appointment:
    - "{party} has a new role, with an agenda to set and early wins to find."
    - A leader who is new in a role has an agenda to set and early wins to find.
  departure:
    - A senior exit leaves relationships at {company} open, and a successor with choices to make.
  board_change:
    - A changed board hints at what {company} will be pressed to do next.
  funding_round raiser:
    - New funding comes with growth targets, and {company} is making the plans to spend it now.
  stake:
    - A stake changing hands shifts who has a say in strategy, and commercial projects often follow the equity.
  investment investor:
    - Where {company} puts its money marks a priority, and commercial projects often follow the equity.
  capital_raise raiser:
    - Raising {money} gives {company} room to invest or refinance; the stated use of proceeds shows which.
    - "{company} is arranging capital, which often comes before a deal or an investment programme."
  new_site:
    - A new site needs systems, people and local partners, and {company} picks them early.
  new_market:
    - A new market gives {company} local rules, channels and operations to set up.
  capacity:
    - More capacity at {company} means orders for equipment, automation and supply-chain work.
  hiring:
    - Hiring shows where {company} is growing, and strains its recruiting and training.
  launch:
    - "{company} has to sell, support and scale this launch, and its team has budget while it is new."
  update:
    - The update shows where {company}'s product team is putting its effort.
  approval:
    - A regulatory step sets {company}'s timetable for supply, sales and compliance work.
  trial_result:
    - Trial results decide where {company} spends next on filing, manufacturing and launch.
  job_cuts:
    - "{company} must do its work with fewer people, which opens talks on automation and outsourcing."
  closure:
    - A closure leaves {company} with work to move, assets to sell and contracts to unwind.
  reorganisation:
    - A reorganisation moves budgets and decision makers at {company}, and reopens how the work is done.
  insolvency:
    - Assets and contracts may change hands quickly; check any exposure first.
  system_migration:
    - Replacing a core system gives {company} integration, data and training work to place.
  results:
    - "{company}'s results show whether the next conversation is about growth or about cost."
  guidance:
    - The outlook sets the targets that {company}'s managers must now deliver.
  dividend:
    - The dividend shows how {company} sees its cash, and is seldom an opening by itself.
  buyback:
    - A buyback sets the return that {company}'s own projects must beat.
  lawsuit:
    - The case brings {company} legal work, and its outcome may change how the business operates.
  fine defendant:
    - A penalty or settlement usually comes with controls to fix, on a deadline.
  investigation:
    - Official scrutiny gives {company} evidence to gather and controls to check, with the board watching.
  breach:
    - After an incident, spending on investigation, recovery and stronger defences is decided quickly.
  outage:
    - An outage puts {company}'s resilience, and the suppliers behind it, under review.
  recall:
    - A recall gives {company} returns to handle, customers to reassure and a quality fault to trace.
