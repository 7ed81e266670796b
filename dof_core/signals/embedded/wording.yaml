noise:
  award: An award or a milestone.
  bystander: The news is another company's.
  charity: Charity, marketing or a survey.
  fund_holding: A routine holding or share dealing.
  guide: An article or a standing page, with no event.
  law_firm: A law firm's notice.
  market_advert: An advert for market research.
  opinion: Comment or a feature, with no business event.
  preview: A preview or a diary notice.
  rating: An analyst's rating or forecast.
  round_up: A round-up.
  shopping: A review, an offer or entertainment news.
  stock_chatter: Stock chatter.

# Why each subtype matters. The first line whose {blanks} are known is used; `pattern => line` must match the headline too.
why:
  acquisition:
    - "acquired by|bought by|sale to|joining|(acquire|buys?|for|of|take) @(?!') => A new owner will review {company}'s budgets, systems and suppliers, so reach both sides before the deal closes."
    - "abandon|walks away|calls off|drops|reject|terminat => With this deal in doubt, {company}'s plans and the money set aside for it are open again."
    - "complet|closes|finali[sz] => With {party} now in hand, {company} starts integrating systems, people and suppliers."
    - At {money}, {company}'s deal with {party} brings integration work and reopens both sides' supplier choices.
    - "{company}'s deal with {party} means two sets of systems, teams and suppliers to bring together."
    - The {money} purchase gives {company} integration work to staff and overlapping suppliers to choose between.
    - "{company} will have a new business to integrate, which reopens system and supplier choices."
  merger:
    - "calls? off|terminat|abandon => {company} needs a stand-alone plan again, and projects frozen for the merger can restart."
    - Combining with {party} leaves {company} with two of every system, and a savings target to meet.
    - A merger leaves {company} with two of every system, and a savings target to meet.
  divestiture:
    - The {money} sale frees capital to redeploy, and what is sold must be separated from shared systems and contracts.
    - The deal with {party} means carving a business out of shared systems, with transition services to run meanwhile.
    - A sale means carve-out work at {company}, and a sharper focus for what remains.
  spin_off:
    - The business that {company} separates needs its own systems, contracts and advisers from its first day.
  alliance:
    - "\\b(ends|terminates|cuts ties)\\b => {company} has a gap to fill where this partner was."
    - "\\bmember|sponsor => New backing shows who is investing around {company}, and offers a warm introduction."
    - The {money} tie-up with {party} shows where {company}'s budget is going, and delivery will need outside help.
    - Working with {party} shows where {company}'s budget is going, and joint delivery usually needs outside help.
    - "{company} is open to partners in this area, and the delivery work is being scoped now."
  joint_venture:
    - The venture with {party} starts with no systems or suppliers of its own, and chooses them early.
    - "{company}'s new venture starts with no systems or suppliers of its own, and chooses them early."
  contract_win:
    - The {money} contract commits {company} to delivery dates, which pulls in subcontractors and tooling.
    - The contract with {party} commits {company} to delivery dates, which pulls in subcontractors and tooling.
    - A new contract commits {company} to a delivery, and the supporting work is placed soon after.
  licence:
    - The licence with {party} has to be turned into revenue, which takes development and go-to-market work.
    - "{company}'s licence has to be turned into revenue, which takes development and go-to-market work."
  appointment:
    - As {post}, {party} will review {company}'s priorities and suppliers in the first hundred days.
    - A new {post} at {company} will review priorities and suppliers in the first hundred days.
    - "{party} is new in the role at {company}, with an agenda to set and early wins to find."
    - A new leader at {company} has an agenda to set and early wins to find.
  departure:
    - A change of {post} at {company} puts sponsored projects in question, and gives a successor reason to listen.
    - "{party}'s exit leaves relationships at {company} open, and a successor with choices to make."
    - A senior exit leaves relationships at {company} open, and a successor with choices to make.
  board_change:
    - "{party}'s background hints at what {company}'s board will press for, and offers a new way in."
    - A changed board hints at what {company} will be pressed to do next.
  funding_round:
    - The {money} comes with growth targets, and the plans to spend it are being made now.
    - New funding comes with growth targets, and the plans to spend it are being made now.
  stake:
    - "activist => An activist will press {company} for savings, disposals or new leaders."
    - "\\b(sells?|trims?|pares?|exits?|divests?|dumps?)\\b => A stake changing hands frees capital, and shifts who has a say in strategy."
    - The {money} stake ties {company} to {party}, and commercial projects tend to follow the equity.
    - The stake ties {company} to {party}, and commercial projects tend to follow the equity.
    - The {money} stake marks a strategic priority, and commercial projects tend to follow the equity.
    - A stake marks a strategic priority for {company}, and commercial projects tend to follow the equity.
  capital_raise:
    - "\\bipo\\b|public offering of|go public|listing => Public investors will expect stronger reporting and controls from {company}, and a plan for the proceeds."
    - Raising {money} gives {company} room to invest or refinance; the stated use of proceeds shows which.
    - "{company} is arranging capital, which often comes before a deal or an investment programme."
  new_site:
    - At {money}, the site needs contractors, systems and local partners, and {company} picks them well before it opens.
    - With {jobs}, {company}'s site needs systems, recruiters and local partners before it is running.
    - "{company}'s new site needs systems, people and local partners."
  new_market:
    - A new market gives {company} local rules, channels and operations to set up.
  capacity:
    - "{company} is committing {money} to capacity, and the equipment and service contracts follow."
    - More capacity at {company} means orders for equipment, automation and supply-chain work.
  hiring:
    - Adding {jobs} strains {company}'s recruiting, training and workplace systems.
    - Hiring at scale shows where {company} is growing, and strains its recruiting and training.
  launch:
    - "{company} has to sell, support and scale this launch, and its team has budget while it is new."
  update:
    - The update shows where {company}'s product team is putting its effort.
  approval:
    - "reject|complete response|delays => A setback with the regulator gives {company} remedial work and a new timetable."
    - A regulatory step moves {company} towards launch, with supply, sales and compliance to prepare.
  trial_result:
    - "fail|miss|halt|scrap|disappoint|pause => A setback in trials makes {company} reconsider its pipeline and its spending."
    - Progress in trials brings {company} closer to filing, manufacturing and launch decisions.
  job_cuts:
    - With {jobs} going, {company} must do the same work with fewer people, which opens talks on automation and outsourcing.
    - "{company} must do the same work with fewer people, which opens talks on automation and outsourcing."
  closure:
    - Closing down leaves {company} with work to move, assets to sell and contracts to unwind.
  reorganisation:
    - A programme sized at {money} has named owners and deadlines at {company}, and they will want help to meet them.
    - A reorganisation moves budgets and decision makers at {company}, and reopens how the work is done.
  insolvency:
    - "{company}'s assets and contracts may change hands quickly; check any exposure first."
  results:
    - "\\b(miss|loss|falls?|fell|drops?|slump|declin|slides?|sinks?|lags?|weak) => Weaker numbers turn the next conversation with {company} towards cost and efficiency."
    - "\\b(beats?|tops?|record|rises?|jumps?|surg|soar|grow|strong|up \\d) => Strong numbers give {company} room to fund growth projects."
    - "{company}'s results show whether the next conversation is about growth or about cost."
  guidance:
    - "\\b(warn|cut|slash|lower|withdraw|scrap|pull|trim|below|weak) => A weaker outlook puts {company} under pressure to find savings quickly."
    - "\\b(rais|lift|boost|above|upbeat|upgrad) => A higher outlook suggests that {company}'s budgets are loosening."
    - The outlook sets the targets that {company}'s managers must now deliver.
  dividend:
    - "\\b(suspend|cut|slash|cancel|scrap) => {company} is conserving cash, so cost programmes or disposals may follow."
    - The payout signals steady cash at {company}, but no new spending.
  buyback:
    - Returning {money} shows that {company} has cash to spare, and that projects must beat a buyback's return.
    - A buyback shows that {company} has cash to spare, and that projects must beat its return.
  lawsuit:
    - The dispute with {party} brings {company} legal work, and may force changes in how it operates.
    - The case brings {company} legal work, and may force changes in how it operates.
  fine:
    - Beyond the {money}, {company} will have to show that its controls are fixed, on a deadline.
    - "{company} will have to show that its controls are fixed, on a deadline."
  investigation:
    - Official scrutiny gives {company} evidence to gather and controls to strengthen, with the board watching.
  breach:
    - After a security incident {company} will spend quickly on investigation, recovery and stronger defences.
  recall:
    - A recall gives {company} returns to handle, customers to reassure and a quality fault to trace.
