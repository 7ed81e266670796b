# The usual industry names of Salesforce, HubSpot, Dynamics and stock indexes, by vertical, separated by semicolons.
# Case, punctuation and "and" do not matter. A home's taxonomy adds to these under `industries`.
Financial Services: >-
  Finance; Financial; Financials; Banking; Bank; Banks; Banking & Finance; Finance & Insurance; BFSI; FSI; Insurance;
  Reinsurance; Capital Markets; Investment Banking; Investment Management; Asset Management; Wealth Management;
  Private Equity; Venture Capital; Venture Capital & Private Equity; Fintech; Payments; Brokers; Accounting;
  Real Estate; Commercial Real Estate; Specialty Realty; Equipment Rental and Leasing
Healthcare & Life Sciences: >-
  Healthcare; Health; Life Sciences; Biotechnology; Biotech; Pharmaceuticals; Pharmaceutical; Pharma; Medical;
  Medical Devices; Medtech; Medical Practice; Hospitals; Hospital & Health Care; Hospitals & Health Care;
  Mental Health Care; Alternative Medicine; Health, Wellness and Fitness; Veterinary; Doctor's Offices and Clinics
Technology: >-
  Tech; High Tech; IT; IT Services; Information Technology; Information Technology and Services; Information Services;
  IT Services and IT Consulting; Software; Software Development; SaaS; Computer Software; Computer Hardware; Hardware;
  Computer Networking; Computer & Network Security; Cybersecurity; Internet; Electronics; Consumer Electronics;
  Semiconductors; Nanotechnology
Telecom & Media: >-
  Telecom; Telecoms; Telco; Telecommunications; Communications; Communication Services; Wireless; Media; Entertainment;
  Media & Entertainment; Broadcast Media; Broadcasting; Online Media; Media Production; Publishing; Newspapers; Music;
  Motion Pictures and Film; Animation; Computer Games; Advertising; Marketing and Advertising; Printing;
  Broadcasting Printing and Publishing
Industrial & Automotive: >-
  Industrial; Industrials; Manufacturing; Automotive; Machinery; Chemicals; Construction; Engineering; Materials;
  Basic Materials; Building Materials; Aerospace; Aerospace & Defense; Aerospace & Defence; Aviation & Aerospace;
  Defense; Defence; Defense & Space; Civil Engineering; Mechanical or Industrial Engineering; Industrial Automation;
  Electrical/Electronic Manufacturing; Metals; Steel; Plastics; Textiles; Packaging and Containers; Shipbuilding;
  Paper & Forest Products; Glass, Ceramics & Concrete; Railroad Manufacture; Business Supplies and Equipment;
  Durable Manufacturing; Inbound Capital Intensive Processing; Special Outbound Trade Contractors
Retail & Consumer: >-
  Retail; Consumer; Consumer Goods; Consumer Products; Consumer Packaged Goods; CPG; FMCG; Consumer Services;
  Consumer Staples; Consumer Discretionary; Consumer Cyclical; Consumer Defensive; E-commerce; Wholesale; Apparel;
  Apparel & Fashion; Food; Food & Beverage; Food & Beverages; Food Production; Dairy; Wine and Spirits; Tobacco;
  Agriculture; Farming; Restaurants; Supermarkets; Grocery; Cosmetics; Furniture; Luxury Goods & Jewelry;
  Sporting Goods; Building Supply Retail; Eating and Drinking Places; Entertainment Retail; Food and Tobacco Processing;
  Non-Durable Merchandise Retail; Outbound Consumer Service; Service Retail; Vehicle Retail
Energy & Utilities: >-
  Energy; Utilities; Utility; Power; Water; Oil & Gas; Oil & Energy; Renewables; Renewable Energy; Environmental;
  Renewables & Environment; Environmental Services; Mining; Mining & Metals; Petrochemical Extraction and Distribution;
  Utility Creation and Distribution; Agriculture and Non-petrol Natural Resource Extraction
Travel & Logistics: >-
  Travel; Logistics; Transportation; Transport; Transportation & Logistics; Shipping; Maritime; Freight; Warehousing;
  Hospitality; Hotels; Recreation; Airlines; Airlines/Aviation; Aviation; Leisure, Travel & Tourism; Gambling & Casinos;
  Logistics and Supply Chain; Package/Freight Delivery; Transportation/Trucking/Railroad; Import and Export;
  Recreational Facilities and Services; Distributors, Dispatchers and Processors
