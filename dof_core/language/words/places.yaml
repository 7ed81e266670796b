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
regions: america, americas, north america, south america, latin america, europe, asia, asia pacific, apac, emea, africa, middle east, oceania, worldwide
# What gazetteer.yaml lacks: the names in common use beside the official ones.
countries:
  United States: usa, u.s.a., u.s., united states of america
  United Kingdom: uk, u.k., britain, great britain, england, scotland, wales, northern ireland
  Netherlands: holland
  Czechia: czech republic
  United Arab Emirates: uae
  Saudi Arabia: saudi
  South Korea: korea
  Vietnam: viet nam
  Macao: macau
states:
  Australia: new south wales, queensland, tasmania
  Canada: ontario, quebec, british columbia, alberta, manitoba, saskatchewan, nova scotia
  Germany: bavaria
cities:
  Germany: münchen, frankfurt, cologne
  Austria: wien
  Italy: milano, roma
  Switzerland: zurich, geneva
  India: bangalore, gurgaon, gurugram, noida
  Israel: tel aviv
  United States: phoenix
towns:
  United States: palo alto, mountain view, menlo park
