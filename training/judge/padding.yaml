# Words that feeds put around a headline without changing what it reports.
names: [Altrex, Borealis, Cardinal Works, Dynatek, Everline, Fujimori, Granby, Helvetia Group, Indus Motors, Jasper Bank,
  Kronos Health, Lattimer, Meridia, Novaris, Orchid Air, Pemberton, Quill, Rheinfeld, Solvane, Tatsumi, Umbria Energy,
  Vireo, Westlake Foods, Xenith, Yarrow, Zephyr Telecom]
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
# An event that is only the background to the news.
backgrounds: [after profit jump, after earnings beat, after weak quarterly sales, following layoffs, after CEO exit,
  amid lawsuit, amid antitrust probe, after takeover, following merger, amid restructuring, ahead of IPO, after product launch,
  as revenue grows, as losses mount, after funding round, amid expansion push, after data breach, to fund acquisition]
