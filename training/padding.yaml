# Words that feeds put around a headline without changing what it reports.
names: [Altrex, Borealis, Cardinal Works, Dynatek, Everline, Fujimori, Granby, Helvetia Group, Indus Motors, Jasper Bank,
  Kronos Health, Lattimer, Meridia, Novaris, Orchid Air, Pemberton, Quill, Rheinfeld, Solvane, Tatsumi, Umbria Energy,
  Vireo, Westlake Foods, Xenith, Yarrow, Zephyr Telecom]
subjects: ["Britain's @", "India's @", "Japan's @", "Germany's @", "Canada's @", "France's @", "China's @", "Chipmaker @",
  "Drugmaker @", "Oil major @", "Tech giant @", "Retailer @", "Lender @", "Automaker @", "Streaming giant @", "Insurer @",
  "Wall Street giant @", "Swiss group @", "Dow component @", "Houston-based @", "@ India", "@ UK", "@ unit", "@ subsidiary",
  "@ Canada", "@ arm", "@ officially", "@ just", "@ quietly", "@ finally"]
openings: ["Breaking:", "Update:", "Watch:", "Just in:", "Business news:", "Europe:", "Stocks:", "Video:", "Industry news |",
  "It's official:", "Big move:", "Today:", "Asia:", "In brief:", "Alert:"]
endings: [as demand shifts, amid AI boom, amid tariff uncertainty, as competition heats up, as pandemic bites,
  amid coronavirus outbreak, in Europe, in India, in the US, in China, in latest move, for the first time, this year, in 2026,
  on Tuesday, this week, "; shares rise", "; shares fall", ", stock gains", ", stock slips", "; check details",
  ": all you need to know", ". Here's what to know", ". The Stock Is Moving", ": key details", "- details here",
  ", company says", ", CEO says", ", filing shows", under new CEO, as rivals circle, despite weak market,
  as AI race intensifies, amid trade tensions, in North America, across Asia Pacific, in a first, ahead of the holidays,
  amid growing pressure, as costs rise, "- Business Daily", "| Industry Today", "- The Morning Post", "(video)", again,
  in surprise move, as electric vehicle demand cools, amid energy transition, as investors watch, in Q3, "#business #news",
  "$SPY $QQQ", as cloud spending grows, after a tough year, while markets wobble, as oil prices swing]
# Frames in which the company only looks on. {news} is a whole headline about another company; {deed} is one less its
# subject, and {name} that subject.
onlooker: ["@ supplier {name} {deed}", "@ rival {name} {deed}", "@-backed {name} {deed}", "@ partner {name} {deed}",
  "@ competitor {deed}", "@ customer {name} {deed}", "@-backed startup {deed}", "{name}, a key @ supplier, {deed}",
  "Startup led by ex-@ executive {deed}", "Former @ unit {name} {deed}", "@ challenger {name} {deed}",
  "{news} to take on @", "{news} in challenge to @", "{news} as it chases @", "{news}, following @'s lead",
  "{news} after losing ground to @", "{news}. What it means for @", "{news}; @ shares slip", "{news}, says @ analyst",
  "@ stock falls as {news}", "@ Stock Gains. {news}", "@ slips after {news}", "Watch out, @: {news}",
  "{news} amid rivalry with @", "{news}, putting pressure on @", "Bad news for @: {news}", "{news} after split with @",
  "{news}, joining @ and others", "{news}. Is @ next?", "{news}, beating @ to the punch", "@, peers in focus as {news}"]
# Frames that leave the news the company's own.
commented: ["@ stock rises as it {deed}", "@ shares fall after company {deed}", "@ in focus as it {deed}",
  "@ shares jump 5% after firm {deed}", "@ share price today: company {deed}", "{news}. Is the Stock a Buy?",
  "{news}: What It Means for Investors", "{news}. Should You Buy, Sell or Hold?", "{news}, and Wall Street Is Impressed",
  "{news}; analysts see upside", "{news}. Here's Why", "{news}, CEO explains", "@ says it {deed}",
  "{news}: Can It Drive Growth?", "{news} as stock trades near record", "{news} ahead of earnings",
  "{news} to take on {name}", "{news}, following {name}"]
# An event that is only the background to the news.
backgrounds: [after profit jump, after earnings beat, after weak quarterly sales, following layoffs, after CEO exit,
  amid lawsuit, amid antitrust probe, after takeover, following merger, amid restructuring, ahead of IPO, after product launch,
  as revenue grows, as losses mount, after funding round, amid expansion push, after data breach, to fund acquisition]
# The same news as the first sentence of an article.
leads: ["@ said on Tuesday it {deed}, the latest step in its plan for the year.", "@ today announced that it {deed}.",
  "@, a leading provider of software and services, today announced it {deed}.",
  "@ {deed}, the company said in a statement on Monday.", "We are pleased to announce that @ {deed}.",
  "@, one of the largest companies in its industry, {deed}, it said on Thursday.",
  "@ {deed}, according to a filing published on Friday.", "We're excited to share that @ {deed} as part of our mission.",
  "@, a global leader in health, energy and industrial technology, announced today that it {deed}.",
  "@ on Wednesday {deed}, as it works to serve customers in a fast-changing market."]
