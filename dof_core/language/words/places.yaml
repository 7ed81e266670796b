# The first kind that matches names a site.
kinds:
  headquarters: headquarters, hq, head office, hauptsitz
  plant: plant, factory, manufacturing, mill, refinery, foundry
  data centre: data center, data centre
  research centre: r&d, research, lab, laboratory
  warehouse: warehouse, distribution, depot, fulfilment, fulfillment, logistics
  store: store, shop, showroom, branch, clinic
streets: >-
  street, st, avenue, ave, road, rd, boulevard, blvd, drive, lane, suite, floor, level, plaza, square, parkway, way, quay, tower,
  building, *strasse, *straße, *platz, *weg, *straat, *gatan, rue, calle, avenida, via, po box, p.o. box
regions: americas, north america, south america, latin america, europe, asia, asia pacific, apac, emea, africa, middle east, oceania, worldwide
us_states: >-
  AL, AK, AZ, AR, CA, CO, CT, DC, DE, FL, GA, HI, ID, IL, IN, IA, KS, KY, LA, ME, MD, MA, MI, MN, MS, MO, MT, NE, NV, NH, NJ, NM,
  NY, NC, ND, OH, OK, OR, PA, RI, SC, SD, TN, TX, UT, VT, VA, WA, WV, WI, WY
# Countries with other names, or with states that stand for them in an address.
countries:
  United States: >-
    united states, usa, u.s.a., u.s., united states of america, alabama, alaska, arizona, arkansas, california,
    colorado, connecticut, delaware, florida, hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana,
    maine, maryland, massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada, new
    hampshire, new jersey, new mexico, north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania, rhode island,
    south carolina, south dakota, tennessee, texas, utah, vermont, virginia, wisconsin, wyoming
  United Kingdom: united kingdom, uk, u.k., great britain, england, scotland, wales, northern ireland
  Germany: germany, deutschland
  France: france
  Spain: spain, españa
  Italy: italy, italia
  Netherlands: netherlands, holland, nederland
  Switzerland: switzerland, schweiz, suisse
  Austria: austria, österreich
  Belgium: belgium
  Ireland: ireland
  Portugal: portugal
  Poland: poland, polska
  Czechia: czechia, czech republic
  Sweden: sweden
  Norway: norway
  Denmark: denmark
  Finland: finland
  Greece: greece
  Hungary: hungary
  Romania: romania
  Ukraine: ukraine
  Estonia: estonia
  Turkey: turkey, türkiye
  Israel: israel
  United Arab Emirates: united arab emirates, uae
  Saudi Arabia: saudi arabia
  Qatar: qatar
  Egypt: egypt
  Nigeria: nigeria
  Kenya: kenya
  South Africa: south africa
  India: india
  China: china
  Japan: japan
  South Korea: south korea, korea
  Taiwan: taiwan
  Thailand: thailand
  Vietnam: vietnam, viet nam
  Malaysia: malaysia
  Indonesia: indonesia
  Philippines: philippines
  Australia: australia, new south wales, queensland
  New Zealand: new zealand
  Canada: canada, ontario, quebec, british columbia, alberta
  Mexico: mexico, méxico
  Brazil: brazil, brasil
  Argentina: argentina
  Chile: chile
  Colombia: colombia
  Peru: peru
other_countries: >-
  Afghanistan, Albania, Algeria, Andorra, Angola, Armenia, Azerbaijan, Bahamas, Bahrain, Bangladesh, Barbados, Belarus,
  Belize, Benin, Bermuda, Bhutan, Bolivia, Bosnia, Botswana, Brunei, Bulgaria, Burkina Faso, Burundi, Cambodia,
  Cameroon, Cayman Islands, Congo, Costa Rica, Croatia, Cuba, Cyprus, Djibouti, Dominican Republic, Ecuador, El
  Salvador, Eritrea, Eswatini, Ethiopia, Fiji, Gabon, Gambia, Ghana, Gibraltar, Guatemala, Guinea, Guyana, Haiti,
  Honduras, Hong Kong, Iceland, Iran, Iraq, Ivory Coast, Jamaica, Jordan, Kazakhstan, Kosovo, Kuwait, Kyrgyzstan, Laos,
  Latvia, Lebanon, Lesotho, Liberia, Libya, Liechtenstein, Lithuania, Luxembourg, Macau, Madagascar, Malawi, Maldives,
  Mali, Malta, Mauritania, Mauritius, Moldova, Monaco, Mongolia, Montenegro, Morocco, Mozambique, Myanmar, Namibia,
  Nepal, Nicaragua, Niger, North Macedonia, Oman, Pakistan, Panama, Papua New Guinea, Paraguay, Puerto Rico, Russia,
  Rwanda, Senegal, Serbia, Seychelles, Sierra Leone, Singapore, Slovakia, Slovenia, Somalia, Sri Lanka, Sudan, Suriname,
  Syria, Tajikistan, Tanzania, Togo, Trinidad and Tobago, Tunisia, Turkmenistan, Uganda, Uruguay, Uzbekistan, Venezuela,
  Yemen, Zambia, Zimbabwe
# Used where an address names no country.
cities:
  United States: >-
    new york, washington, san francisco, los angeles, chicago, boston, seattle, austin, atlanta, dallas, houston,
    denver, miami, san diego, san jose, philadelphia, phoenix, detroit, minneapolis, palo alto, portland
  United Kingdom: london, manchester, edinburgh, glasgow, leeds, bristol, belfast, cardiff, birmingham
  Germany: berlin, munich, münchen, hamburg, frankfurt, cologne, köln, stuttgart, düsseldorf
  France: paris, lyon, marseille, toulouse
  Spain: madrid, barcelona, valencia
  Italy: rome, milan, milano, turin
  Netherlands: amsterdam, rotterdam, utrecht, eindhoven
  Switzerland: zurich, zürich, geneva, basel, lausanne
  Austria: vienna, wien
  Belgium: brussels, antwerp
  Ireland: dublin, cork
  Portugal: lisbon, porto
  Poland: warsaw, krakow, kraków
  Czechia: prague, brno
  Sweden: stockholm, gothenburg
  Norway: oslo
  Denmark: copenhagen
  Finland: helsinki
  Greece: athens
  Hungary: budapest
  Romania: bucharest
  Ukraine: kyiv
  Estonia: tallinn
  Turkey: istanbul, ankara
  Israel: tel aviv
  United Arab Emirates: dubai, abu dhabi
  Saudi Arabia: riyadh, jeddah
  Qatar: doha
  Egypt: cairo
  Nigeria: lagos
  Kenya: nairobi
  South Africa: johannesburg, cape town
  India: mumbai, bangalore, bengaluru, delhi, hyderabad, chennai, pune, gurgaon, gurugram, noida
  China: beijing, shanghai, shenzhen, guangzhou
  Japan: tokyo, osaka
  South Korea: seoul
  Taiwan: taipei
  Thailand: bangkok
  Vietnam: hanoi, ho chi minh city
  Malaysia: kuala lumpur
  Indonesia: jakarta
  Philippines: manila
  Australia: sydney, melbourne, brisbane, perth
  New Zealand: auckland, wellington
  Canada: toronto, vancouver, montreal, montréal, ottawa, calgary
  Mexico: monterrey, guadalajara
  Brazil: são paulo, sao paulo, rio de janeiro
  Argentina: buenos aires
  Chile: santiago
  Colombia: bogotá, bogota
  Peru: lima
