Liquid cooling:
  queries: [liquid cooling, immersion cooling]
  about: [Startup raises $40 million for liquid-cooled server racks, Coolant distribution units are in short supply as AI racks run hotter, Servers immersed in fluid cut a data centre's cooling bill by half, Chip maker tests cold plates that pipe water over processors]
  not: [Cooling inflation lifts hopes of a rate cut, Liquid assets fall at regional banks as the market is cooling, Immersion course teaches Spanish in six weeks, Housing market shows signs of cooling]
Small modular reactors:
  queries: [small modular reactor, SMR]
  about: [Utility picks site for its first mini nuclear plant, Regulator approves design of factory-built modular nuclear reactor, Tech group orders six small reactors to power data centres, Microreactor developer raises $120 million]
  not: [Modular homes builder wins small council contract, Small businesses react to the new tax, Modular sofa maker files for bankruptcy, Gas plant closes after forty years]
Private credit:
  queries: [private credit, direct lending]
  about: [Private debt funds raise a record $90 billion, Non-bank lenders provide $2 billion loan for software buyout, Direct lenders take market share from banks in leveraged loans, Asset manager closes mid-market lending fund]
  not: [Private school credits teachers for exam results, Credit card fees rise for private travellers, Library lending hits a ten-year high, Direct flights to Lisbon resume]
Weight-loss drugs:
  queries: [weight-loss drug, GLP-1, obesity drug]
  about: [Obesity pill cuts body weight by 15% in late trial, Insurers limit cover for slimming injections, Drugmaker buys biotech for its anti-obesity treatment, Demand for weight-loss jabs outstrips supply]
  not: [Drug chain posts a loss as rents weigh, Boxer misses weight before title fight, Cancer drug fails late trial, Gym chain opens fifty clubs]
Carbon capture:
  queries: [carbon capture, direct air capture]
  about: [Cement maker to store CO2 under the North Sea, Plant that pulls carbon dioxide from the air opens in Texas, Software group buys one million tonnes of carbon removal, Pipeline for captured carbon wins permit]
  not: [Airline captures demand for direct flights, Carbon fibre bicycle maker cuts jobs, Air force captures drone on video, Oil major raises dividend]
Autonomous trucks:
  queries: [autonomous trucks, self-driving trucks]
  about: [Driverless lorries begin hauling freight between Dallas and Houston, Autonomous trucking startup raises $200 million, Carrier removes safety drivers from its robot big rigs, Truck maker and chip group team up on self-driving haulage]
  not: [Food trucks drive a revival downtown, Autonomous region holds an election, Truck drivers strike over pay, Self-storage firm is driving rents up]
Stablecoins:
  queries: [stablecoin]
  about: [Bank to issue a dollar-pegged digital token, Senate passes bill on crypto tokens backed by dollars, Issuer of USDC applies for a bank charter, Payments group settles in fiat-backed coins]
  not: [Rare coin sells for $2 million, Stable demand lifts cement maker, Racing stable changes hands, Bank closes forty branches]
Ransomware:
  queries: [ransomware, cyber extortion]
  about: [Hackers lock hospital systems and demand a ransom, Retailer paid $10 million to gang that encrypted its files, Police take down extortion gang behind cyberattacks, Cyberattack halts production as criminals demand payment]
  not: [Cyber Monday sales hit a record, Former mayor is charged with extortion, Kidnappers free sailors after ransom is paid, Software maker launches a new calendar]
Offshore wind:
  queries: [offshore wind, floating wind]
  about: [Developer installs first turbine at North Sea wind farm, Auction of seabed leases draws record bids from wind developers, Shipyard to build turbine installation vessel, Floating turbines win subsidy off the coast of Norway]
  not: [Fund to wind down its offshore unit, High winds close the coastal road, Offshore oil driller buys a rival, Floating rate notes sell out]
Quantum computing:
  queries: [quantum computing, quantum computer]
  about: [Startup unveils a processor with 1000 qubits, Lab reports advance in quantum error correction, Bank tests quantum algorithms for pricing bonds, Government funds quantum chip foundry]
  not: [Quantum of damages set in computer fraud case, Cloud computing sales rise 20%, Computer shop chain closes stores, First Quantum restarts copper mine]
Battery recycling:
  queries: [battery recycling, black mass]
  about: [Plant to recover lithium from used EV cells opens in Nevada, Carmaker signs deal to reuse metals from old batteries, Recycler of lithium-ion batteries files for protection, Rules will require recycled cobalt in new batteries]
  not: [Man charged with battery after mass brawl, Plastic recycling rates stall, Black Friday draws mass crowds, Phone's battery lasts two days]
Warehouse robotics:
  queries: [warehouse robots, warehouse automation]
  about: [Retailer deploys 5000 picking robots in fulfilment centres, Grocer opens an automated distribution centre, Maker of robotic forklifts raises $80 million, Logistics group orders robots that unload trailers]
  not: [Warehouse fire closes the motorway, Data warehouse vendor adds marketing automation, Surgical robot wins approval, Warehouse club raises membership fee]
