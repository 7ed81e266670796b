# Written by training/gazetteer.py from GeoNames (geonames.org, CC BY 4.0) and Unicode CLDR.
cities:
  Afghanistan: Kabul
  Albania: Tirana
  Algeria: Algiers
  American Samoa: Pago Pago
  Andorra: Andorra la Vella
  Angola: Luanda
  Argentina: Buenos Aires, Córdoba
  Armenia: Yerevan
  Aruba: Oranjestad
  Australia: Adelaide, Brisbane, Canberra, Gold Coast, Melbourne, Newcastle, Perth, Sydney
  Austria: Vienna
  Azerbaijan: Baku
  Bahamas: Nassau
  Bahrain: Manama
  Bangladesh: Chattogram, Dhaka, Gazipur, Khulna, Rangpur
  Barbados: Bridgetown
  Belarus: Homyel', Minsk
  Belgium: Antwerp, Brussels
  Belize: Belmopan
  Benin: Porto-Novo
  Bhutan: Thimphu
  Bolivia: La Paz, Santa Cruz de la Sierra, Sucre
  Bosnia & Herzegovina: Sarajevo
  Botswana: Gaborone
  Brazil: Belo Horizonte, Belém, Brasília, Campinas, Curitiba, Fortaleza, Goiânia, Guarulhos, Maceió, Manaus, Porto Alegre, Recife, Rio de Janeiro, Salvador, São Paulo
  Brunei: Bandar Seri Begawan
  Bulgaria: Sofia
  Burkina Faso: Ouagadougou
  Burundi: Gitega
  Cambodia: Phnom Penh
  Cameroon: Douala, Yaoundé
  Canada: Brampton, Calgary, Edmonton, Hamilton, Mississauga, Montréal, Ottawa, Québec, Surrey, Toronto, Vancouver, Winnipeg
  Cape Verde: Praia
  Cayman Islands: George Town
  Central African Republic: Bangui
  Chad: N'Djamena
  Chile: Santiago
  China: Anshan, Anyang, Bao'an, Baoding, Baoji, Baoshan, Baotou, Bayan Nur, Bazhong, Beijing, Bijie, Bozhou, Changchun, Changde, Changsha, Changshu, Changzhi, Changzhou, Chaozhou, Chengdu, Chongqing, Cixi, Dalian, Daqing, Datong, Dazhou, Dongguan, Fengxiang, Foshan, Fushun, Fuyang, Fuzhou, Ganzhou, Guangzhou, Guankou, Guigang, Guilin, Guiyang, Haikou, Handan, Hangzhou, Hanzhong, Harbin, Hefei, Hengyang, Heshan, Heze, Hezhou, Hohhot, Huai'an, Huaibei, Huainan, Huizhou, Huzhou, Jiading, Jiangmen, Jiangyin, Jiaxing, Jieyang, Jilin, Jinan, Jingzhou, Jinhua, Jining, Jinjiang, Jinzhong, Jiujiang, Kaifeng, Kunming, Kunshan, Lanzhou, Lianyungang, Liaocheng, Linyi, Liupanshui, Liuzhou, Longyan, Luohe, Luohu District, Luoyang, Lu’an, Lüliang, Maoming, Meishan, Mianyang, Minhang, Nanchang, Nanchong, Nanjing, Nanning, Nantong, Nanyang, Neijiang, Ningbo, Ordos, Panjin, Pudong, Putian, Putuo, Puxi, Puyang, Qingdao, Qingpu, Qingyang, Qingyuan, Qinzhou, Quanzhou, Qujing, Sanya, Shanghai, Shangqiu, Shangrao, Shantou, Shaoguan, Shaoxing, Shenyang, Shenzhen, Shijiazhuang, Shiyan, Songjiang, Suqian, Suzhou, Taiyuan, Taizhou, Tai’an, Tangshan, Tianjin, Tianshui, Wanzhou, Weifang, Weinan, Wenzhou, Wuhan, Wuhu, Wuwei, Wuxi, Wuzhong, Xiamen, Xiangyang, Xianyang, Xining, Xinxiang, Xinyang, Xi’an, Xuchang, Xuhui, Xuzhou, Yancheng, Yangjiang, Yangpu, Yangzhou, Yantai, Yichang, Yichun, Yinchuan, Yiwu, Yixing, Yongzhou, Yulin, Yunfu, Zhangjiagang, Zhanjiang, Zhaoqing, Zhengzhou, Zhongshan, Zhongwei, Zhu Cheng City, Zhuhai, Zhuzhou, Zibo, Zigong, Zunyi, Ürümqi
  Colombia: Barranquilla, Bogotá, Cali, Medellín
  Comoros: Moroni
  Congo - Brazzaville: Brazzaville, Pointe-Noire
  Congo - Kinshasa: Kananga, Kinshasa, Kisangani, Lubumbashi, Mbuji-Mayi
  Croatia: Zagreb
  Cuba: Havana, Santiago de Cuba
  Cyprus: Nicosia
  Czechia: Prague
  Côte d’Ivoire: Abidjan, Abobo, Yamoussoukro
  Denmark: Copenhagen
  Dominica: Roseau
  Dominican Republic: Santiago de los Caballeros, Santo Domingo, Santo Domingo Este, Santo Domingo Oeste
  Ecuador: Guayaquil, Quito
  Egypt: Alexandria, Cairo, Giza, Shubrā al Khaymah
  El Salvador: San Salvador
  Equatorial Guinea: Ciudad de la Paz
  Eritrea: Asmara
  Estonia: Tallinn
  Eswatini: Mbabane
  Ethiopia: Addis Ababa
  Fiji: Suva
  Finland: Helsinki
  France: Lyon, Marseille, Paris, Toulouse
  French Guiana: Cayenne
  French Polynesia: Papeete
  Gabon: Libreville
  Gambia: Banjul
  Georgia: Tbilisi
  Germany: Berlin, Bremen, Dortmund, Dresden, Duisburg, Düsseldorf, Essen, Frankfurt am Main, Hamburg, Hannover, Köln, Leipzig, Munich, Nuremberg, Stuttgart
  Ghana: Accra, Kumasi
  Greece: Athens
  Greenland: Nuuk
  Guadeloupe: Basse-Terre
  Guatemala: Guatemala City, Villa Nueva
  Guinea: Camayenne, Conakry
  Guinea-Bissau: Bissau
  Guyana: Georgetown
  Haiti: Carrefour, Port-au-Prince
  Honduras: San Pedro Sula, Tegucigalpa
  Hong Kong: Hong Kong Island, Kowloon, New Territories
  Hungary: Buda, Budapest, Pest
  India: Agra, Ahmedabad, Amritsar, Aurangabad, Bengaluru, Bhopal, Chennai, Coimbatore, Delhi, Dhanbad, Dombivali, Faridabad, Ghāziābād, Gorakhpur, Gwalior, Howrah, Hyderabad, Indore, Jabalpur, Jaipur, Jamshedpur, Jodhpur, Kallakurichi, Kalyān, Kanpur, Kolkata, Kota, Lucknow, Ludhiana, Madurai, Meerut, Mumbai, Nagpur, Najafgarh, Nashik, Navi Mumbai, New Delhi, Nowrangapur, Patna, Pimpri, Pimpri-Chinchwad, Prayagraj, Pune, Raipur, Ranchi, Rasapūdipalem, Rājkot, Shivaji Nagar, Srinagar, Surat, Teni, Thāne, Tiruchirappalli, Tirunelveli, Vadodara, Varanasi, Vijayawada, Virār, Visakhapatnam
  Indonesia: Bandar Lampung, Bandung, Batam, Bekasi, Bogor, Depok, Jakarta, Jepara, Makassar, Medan, Palembang, Pekanbaru, Semarang, South Tangerang, Surabaya, Tangerang
  Iran: Isfahan, Karaj, Mashhad, Shiraz, Tabriz, Tehran
  Iraq: Al Başrah al Qadīmah, Al Mawşil al Jadīdah, Baghdad, Basrah, Erbil, Karbala, Kirkuk, Mosul, Sadr City
  Ireland: Dublin
  Isle of Man: Douglas
  Israel: Jerusalem
  Italy: Genoa, Milan, Naples, Palermo, Rome, Turin
  Jamaica: Kingston, New Kingston
  Japan: Fukuoka, Hiroshima, Kawasaki, Kobe, Kyoto, Nagoya, Osaka, Saitama, Sapporo, Sendai, Tokyo, Yokohama
  Jersey: Saint Helier
  Jordan: Amman
  Kazakhstan: Almaty, Astana, Shymkent
  Kenya: Kakamega, Mombasa, Nairobi
  Kiribati: Tarawa
  Kosovo: Pristina
  Kuwait: Kuwait City
  Kyrgyzstan: Bishkek
  Laos: Vientiane
  Latvia: Riga
  Lebanon: Beirut, Ra’s Bayrūt
  Lesotho: Maseru
  Liberia: Monrovia
  Libya: Tripoli
  Liechtenstein: Vaduz
  Lithuania: Vilnius
  Madagascar: Antananarivo
  Malawi: Lilongwe
  Malaysia: Kuala Lumpur
  Mali: Bamako
  Malta: Valletta
  Marshall Islands: Majuro
  Martinique: Fort-de-France
  Mauritania: Nouakchott
  Mauritius: Port Louis
  Mayotte: Mamoudzou
  Mexico: Acapulco de Juárez, Aguascalientes, Cancún, Chihuahua, Ciudad Juárez, Ciudad Nezahualcoyotl, Coyoacán, Cuauhtémoc, Cuautitlán Izcalli, Culiacán, Ecatepec de Morelos, Guadalajara, Guadalupe, Gustavo Adolfo Madero, Hermosillo, Heroica Matamoros, Iztapalapa, León de los Aldama, Mexicali, Mexico City, Monterrey, Morelia, Mérida, Naucalpan de Juárez, Puebla, Reynosa, Saltillo, San Luis Potosí, Santiago de Querétaro, Tijuana, Tlalnepantla, Tlalpan, Tlaquepaque, Torreón, Tuxtla, Victoria de Durango, Zapopan, Álvaro Obregón
  Micronesia: Palikir
  Moldova: Chisinau
  Montenegro: Podgorica
  Morocco: Casablanca, Rabat, Tangier
  Mozambique: Maputo, Matola
  Myanmar (Burma): Mandalay, Nay Pyi Taw, Yangon
  Namibia: Windhoek
  Nepal: Kathmandu
  Netherlands: Amsterdam, Rotterdam
  New Zealand: Auckland, Wellington
  Nicaragua: Managua
  Niger: Niamey
  Nigeria: Abuja, Benin City, Ibadan, Ilorin, Kaduna, Kano, Lagos, Maiduguri, Onitsha, Port Harcourt, Sokoto
  North Korea: Pyongyang
  North Macedonia: Skopje
  Northern Mariana Islands: Saipan
  Norway: Oslo
  Oman: Muscat
  Pakistan: Bannu, Faisalabad, Gujranwala, Islamabad, Karachi, Lahore, Multan, Peshawar, Quetta, Rawalpindi
  Palestinian Territories: East Jerusalem
  Panama: Panama City
  Papua New Guinea: Port Moresby
  Paraguay: Asunción
  Peru: Arequipa, Callao, Lima, Trujillo
  Philippines: Budta, Caloocan, Davao, Malingao, Manila, Quezon City, Taguig, Zamboanga
  Poland: Kraków, Poznań, Warsaw, Wrocław, Łódź
  Portugal: Lisbon
  Puerto Rico: San Juan
  Qatar: Doha
  Romania: Bucharest
  Russia: Astrakhan, Barnaul, Chelyabinsk, Irkutsk, Izhevsk, Kalininskiy, Kazan, Kemerovo, Khabarovsk, Kirov, Krasnodar, Krasnoyarsk, Lipetsk, Makhachkala, Moscow, Naberezhnyye Chelny, Nizhniy Novgorod, Novokuznetsk, Novosibirsk, Omsk, Orenburg, Penza, Perm, Rostov-on-Don, Ryazan’, Saint Petersburg, Samara, Saratov, Tolyatti, Tomsk, Tyumen, Ulyanovsk, Vladivostok, Volgograd, Voronezh, Yaroslavl, Yekaterinburg
  Rwanda: Kigali
  Réunion: Saint-Denis
  Samoa: Apia
  Saudi Arabia: Dammam, Jeddah, Madinah, Makkah, Riyadh
  Senegal: Dakar, Pikine, Touba
  Serbia: Belgrade
  Sierra Leone: Freetown
  Sint Maarten: Philipsburg
  Slovakia: Bratislava
  Slovenia: Ljubljana
  Solomon Islands: Honiara
  Somalia: Mogadishu
  South Africa: Cape Town, Durban, Gqeberha, Johannesburg, Pretoria, Soweto
  South Korea: Busan, Changwon, Daegu, Daejeon, Goyang-si, Gwangju, Incheon, Seoul, Suwon, Ulsan
  South Sudan: Juba
  Spain: Barcelona, Madrid, Málaga, Sevilla, Zaragoza
  Sri Lanka: Colombo
  St. Kitts & Nevis: Basseterre
  St. Lucia: Castries
  St. Martin: Marigot
  St. Vincent & Grenadines: Kingstown
  Sudan: Khartoum, Khartoum North, Omdurman
  Suriname: Paramaribo
  Sweden: Gothenburg, Stockholm
  Switzerland: Bern
  Syria: Aleppo, Damascus
  Taiwan: Kaohsiung, New Taipei City, Taichung, Tainan, Taipei
  Tajikistan: Dushanbe
  Tanzania: Dar es Salaam, Dodoma, Mwanza
  Thailand: Bangkok
  Timor-Leste: Dili
  Togo: Lomé
  Trinidad & Tobago: Port of Spain
  Tunisia: Tunis
  Turkmenistan: Ashgabat
  Turks & Caicos Islands: Cockburn Town
  Türkiye: Adana, Ankara, Antalya, Bursa, Diyarbakır, Gaziantep, Istanbul, Kayseri, Konya, İzmir
  U.S. Virgin Islands: Charlotte Amalie
  Uganda: Kampala
  Ukraine: Dnipro, Donetsk, Kharkiv, Kryvyy Rih, Kyiv, Lviv, Odesa, Sevastopol, Zaporizhzhya
  United Arab Emirates: Abu Dhabi, Dubai, Sharjah
  United Kingdom: Birmingham, Edinburgh, Glasgow, Leeds, London, Manchester, Sheffield
  United States: Albuquerque, Atlanta, Austin, Baltimore, Boston, Brooklyn, Charlotte, Chicago, Columbus, Dallas, Denver, Detroit, El Paso, Fort Worth, Fresno, Houston, Indianapolis, Jacksonville, Las Vegas, Los Angeles, Louisville, Manhattan, Memphis, Milwaukee, Nashville, New South Memphis, Oklahoma City, Philadelphia, Portland, Sacramento, San Antonio, San Diego, San Francisco, San Jose, Seattle, South Boston, The Bronx, Tucson
  Uruguay: Montevideo
  Uzbekistan: Tashkent
  Venezuela: Barquisimeto, Caracas, Maracaibo, Valencia
  Vietnam: Biên Hòa, Cần Thơ, Da Nang, Haiphong, Hanoi, Ho Chi Minh City
  Yemen: Aden, Sanaa
  Zambia: Lusaka
  Zimbabwe: Harare
countries:
  Afghanistan: Afghanistan
  Albania: Albania
  Algeria: Algeria, Algérie
  American Samoa: American Samoa
  Andorra: Andorra
  Angola: Angola
  Antigua & Barbuda: Antigua & Barbuda, Antigua and Barbuda
  Argentina: Argentina
  Armenia: Armenia
  Aruba: Aruba
  Australia: Australia
  Austria: Austria, Österreich
  Azerbaijan: Azerbaijan
  Bahamas: Bahamas
  Bahrain: Bahrain
  Bangladesh: Bangladesh
  Barbados: Barbados
  Belarus: Belarus
  Belgium: Belgien, Belgique, Belgium, België
  Belize: Belize
  Benin: Benin, Bénin
  Bermuda: Bermuda
  Bhutan: Bhutan
  Bolivia: Bolivia
  Bosnia & Herzegovina: Bosnia & Herzegovina, Bosnia and Herzegovina
  Botswana: Botswana
  Brazil: Brasil, Brazil
  Brunei: Brunei
  Bulgaria: Bulgaria
  Burkina Faso: Burkina Faso
  Burundi: Burundi
  Cambodia: Cambodia
  Cameroon: Cameroon, Cameroun
  Canada: Canada
  Cape Verde: Cabo Verde, Cape Verde
  Cayman Islands: Cayman Islands
  Central African Republic: Central African Republic, République centrafricaine
  Chad: Chad, Tchad
  Chile: Chile
  China: China
  Colombia: Colombia
  Comoros: Comores, Comoros
  Congo - Brazzaville: Congo - Brazzaville, Congo-Brazzaville, Republic of the Congo
  Congo - Kinshasa: Congo - Kinshasa, Congo-Kinshasa, Democratic Republic of the Congo
  Costa Rica: Costa Rica
  Croatia: Croatia
  Cuba: Cuba
  Curaçao: Curacao, Curaçao
  Cyprus: Cyprus
  Czechia: Czechia
  Côte d’Ivoire: Côte d’Ivoire, Ivory Coast
  Denmark: Denmark
  Djibouti: Djibouti
  Dominica: Dominica
  Dominican Republic: Dominican Republic, República Dominicana
  Ecuador: Ecuador
  Egypt: Egypt
  El Salvador: El Salvador
  Equatorial Guinea: Equatorial Guinea, Guinea Ecuatorial, Guiné Equatorial, Guinée équatoriale
  Eritrea: Eritrea
  Estonia: Estonia
  Eswatini: Eswatini
  Ethiopia: Ethiopia
  Faroe Islands: Faroe Islands
  Fiji: Fiji
  Finland: Finland
  France: France
  French Guiana: French Guiana, Guyane française
  French Polynesia: French Polynesia, Polynésie française
  Gabon: Gabon
  Gambia: Gambia
  Georgia: Georgia
  Germany: Deutschland, Germany
  Ghana: Ghana
  Gibraltar: Gibraltar
  Greece: Greece
  Greenland: Greenland
  Grenada: Grenada
  Guadeloupe: Guadeloupe
  Guam: Guam
  Guatemala: Guatemala
  Guernsey: Guernsey
  Guinea: Guinea, Guinée
  Guinea-Bissau: Guinea-Bissau, Guiné-Bissau
  Guyana: Guyana
  Haiti: Haiti, Haïti
  Honduras: Honduras
  Hong Kong: Hong Kong
  Hungary: Hungary
  Iceland: Iceland
  India: India
  Indonesia: Indonesia
  Iran: Iran
  Iraq: Iraq
  Ireland: Ireland
  Isle of Man: Isle of Man
  Israel: Israel
  Italy: Italia, Italy
  Jamaica: Jamaica
  Japan: Japan
  Jersey: Jersey
  Jordan: Jordan
  Kazakhstan: Kazakhstan
  Kenya: Kenya
  Kiribati: Kiribati
  Kosovo: Kosovo
  Kuwait: Kuwait
  Kyrgyzstan: Kyrgyzstan
  Laos: Laos
  Latvia: Latvia
  Lebanon: Lebanon
  Lesotho: Lesotho
  Liberia: Liberia
  Libya: Libya
  Liechtenstein: Liechtenstein
  Lithuania: Lithuania
  Luxembourg: Luxembourg, Luxemburg
  Macao: Macao
  Madagascar: Madagascar
  Malawi: Malawi
  Malaysia: Malaysia
  Maldives: Maldives
  Mali: Mali
  Malta: Malta
  Marshall Islands: Marshall Islands
  Martinique: Martinique
  Mauritania: Mauritania
  Mauritius: Maurice, Mauritius
  Mayotte: Mayotte
  Mexico: Mexico
  Micronesia: Micronesia
  Moldova: Moldova
  Monaco: Monaco
  Mongolia: Mongolia
  Montenegro: Montenegro
  Morocco: Morocco
  Mozambique: Mozambique, Moçambique
  Myanmar (Burma): Myanmar, Myanmar (Burma)
  Namibia: Namibia
  Nepal: Nepal
  Netherlands: Nederland, Netherlands, The Netherlands
  Netherlands Antilles: Netherlands Antilles
  New Caledonia: New Caledonia, Nouvelle-Calédonie
  New Zealand: New Zealand
  Nicaragua: Nicaragua
  Niger: Niger
  Nigeria: Nigeria
  North Korea: North Korea
  North Macedonia: North Macedonia
  Northern Mariana Islands: Northern Mariana Islands
  Norway: Norway
  Oman: Oman
  Pakistan: Pakistan
  Palestinian Territories: Palestinian Territories, Palestinian Territory
  Panama: Panama, Panamá
  Papua New Guinea: Papua New Guinea
  Paraguay: Paraguay
  Peru: Peru, Perú
  Philippines: Philippines
  Poland: Poland, Polska
  Portugal: Portugal
  Puerto Rico: Puerto Rico
  Qatar: Qatar
  Romania: Romania
  Russia: Russia
  Rwanda: Rwanda
  Réunion: La Réunion, Reunion, Réunion
  Samoa: Samoa
  San Marino: San Marino
  Saudi Arabia: Saudi Arabia
  Senegal: Senegal, Sénégal
  Serbia: Serbia
  Serbia and Montenegro: Serbia and Montenegro
  Seychelles: Seychelles
  Sierra Leone: Sierra Leone
  Singapore: Singapore
  Sint Maarten: Sint Maarten, Sint-Maarten
  Slovakia: Slovakia
  Slovenia: Slovenia
  Solomon Islands: Solomon Islands
  Somalia: Somalia
  South Africa: South Africa
  South Korea: South Korea
  South Sudan: South Sudan
  Spain: España, Spain
  Sri Lanka: Sri Lanka
  St. Kitts & Nevis: Saint Kitts and Nevis, St. Kitts & Nevis
  St. Lucia: Saint Lucia, St. Lucia
  St. Martin: Saint Martin, Saint-Martin, St. Martin
  St. Vincent & Grenadines: Saint Vincent and the Grenadines, St. Vincent & Grenadines
  Sudan: Sudan
  Suriname: Suriname
  Sweden: Sverige, Sweden
  Switzerland: Schweiz, Suisse, Svizzera, Switzerland
  Syria: Syria
  São Tomé & Príncipe: Sao Tome and Principe, São Tomé & Príncipe, São Tomé e Príncipe
  Taiwan: Taiwan
  Tajikistan: Tajikistan
  Tanzania: Tanzania
  Thailand: Thailand
  Timor-Leste: Timor Leste, Timor-Leste
  Togo: Togo
  Tonga: Tonga
  Trinidad & Tobago: Trinidad & Tobago, Trinidad and Tobago
  Tunisia: Tunisia, Tunisie
  Turkmenistan: Turkmenistan
  Turks & Caicos Islands: Turks & Caicos Islands, Turks and Caicos Islands
  Türkiye: Turkey, Türkiye
  U.S. Virgin Islands: U.S. Virgin Islands
  Uganda: Uganda
  Ukraine: Ukraine
  United Arab Emirates: United Arab Emirates
  United Kingdom: United Kingdom
  United States: United States
  Uruguay: Uruguay
  Uzbekistan: Uzbekistan
  Vanuatu: Vanuatu
  Venezuela: Venezuela
  Vietnam: Vietnam
  Western Sahara: Western Sahara
  Yemen: Yemen
  Zambia: Zambia
  Zimbabwe: Zimbabwe
months:
  1: ene, enero, gen, gener, gennaio, ian, ianuarie, jan, janeiro, januar, januari, january, január, januára, janv, janvier, jän, jänner, leden, ledna, oca, ocak, sty, styczeń, stycznia, tammikuu, tammikuuta, ιαν, ιανουάριος, ιανουαρίου, січ, січень, січня, янв, январь, января, яну, януари, ינואר, ינו׳, يناير, जनवरी, जन॰, ม.ค, มกราคม
  2: feb, febbraio, febr, febrer, febrero, februar, februari, februarie, february, február, februára, fev, fevereiro, févr, février, helmikuu, helmikuuta, lut, lutego, luty, únor, února, şub, şubat, φεβ, φεβρουάριος, φεβρουαρίου, лют, лютий, лютого, фев, февр, февраль, февраля, февруари, פברואר, פבר׳, فبراير, फ़रवरी, फ़र॰, ก.พ, กุมภาพันธ์
  3: březen, března, maaliskuu, maaliskuuta, maart, mac, mar, marca, march, marec, maret, mars, mart, martie, marts, marzec, marzo, març, março, mrt, márc, március, mär, märz, μάρ, μάρτιος, μαρ, μαρτίου, бер, березень, березня, мар, март, марта, מרץ, مارس, मार्च, มี.ค, มีนาคม
  4: abr, abril, apr, april, aprile, aprilie, apríl, apríla, avr, avril, duben, dubna, huhtikuu, huhtikuuta, kwi, kwiecień, kwietnia, nis, nisan, ápr, április, απρ, απρίλιος, απριλίου, апр, апрель, апреля, април, квіт, квітень, квітня, אפריל, אפר׳, أبريل, अप्रैल, เม.ย, เมษายน
  5: květen, května, mag, maggio, mai, maig, maio, maj, maja, may, mayo, mayıs, mei, máj, mája, május, toukokuu, toukokuuta, μάι, μάιος, μαΐ, μαΐου, май, мая, трав, травень, травня, מאי, مايو, พ.ค, พฤษภาคม
  6: cze, czerwca, czerwiec, giu, giugno, haz, haziran, iun, iunie, juin, jun, june, junho, juni, junio, juny, jún, júna, június, kesäkuu, kesäkuuta, červen, června, ιουν, ιουνίου, ιούν, ιούνιος, июн, июнь, июня, черв, червень, червня, юни, יוני, يونيو, जून, มิ.ย, มิถุนายน
  7: heinäkuu, heinäkuuta, iul, iulie, juil, juillet, jul, julai, julho, juli, julio, juliol, july, júl, júla, július, lip, lipca, lipiec, lug, luglio, tem, temmuz, července, červenec, ιουλ, ιουλίου, ιούλ, ιούλιος, июл, июль, июля, лип, липень, липня, юли, יולי, يوليو, जुलाई, जुल॰, ก.ค, กรกฎาคม
  8: ago, agost, agosto, agu, agustus, août, aug, august, augusta, augusti, augustus, augusztus, ağu, ağustos, elokuu, elokuuta, ogo, ogos, sie, sierpień, sierpnia, srpen, srpna, αυγ, αυγούστου, αύγ, αύγουστος, авг, август, августа, серп, серпень, серпня, אוגוסט, אוג׳, أغسطس, अगस्त, अग॰, ส.ค, สิงหาคม
  9: eyl, eylül, sep, sept, september, septembra, septembre, septembrie, septiembre, set, setembre, setembro, settembre, syyskuu, syyskuuta, szept, szeptember, wrz, wrzesień, września, září, σεπ, σεπτέμβριος, σεπτεμβρίου, вер, вересень, вересня, сент, сентябрь, сентября, сеп, септември, ספטמבר, ספט׳, سبتمبر, सितंबर, सित॰, ก.ย, กันยายน
  10: eki, ekim, lokakuu, lokakuuta, oct, october, octobre, octombrie, octubre, okt, oktober, október, októbra, ott, ottobre, out, outubro, paź, październik, października, říjen, října, οκτ, οκτωβρίου, οκτώβριος, жовт, жовтень, жовтня, окт, октомври, октябрь, октября, אוקטובר, אוק׳, أكتوبر, अक्टूबर, अक्टू॰, ต.ค, ตุลาคม
  11: kas, kasım, lis, listopad, listopada, listopadu, marraskuu, marraskuuta, noiembrie, nov, november, novembra, novembre, novembro, noviembre, νοέ, νοέμβριος, νοε, νοεμβρίου, лист, листопад, листопада, ное, ноември, нояб, ноябрь, ноября, נובמבר, נוב׳, نوفمبر, नवंबर, नव॰, พ.ย, พฤศจิกายน
  12: ara, aralık, dec, december, decembra, decembrie, des, desember, desembre, dez, dezember, dezembro, dic, dicembre, diciembre, dis, disember, déc, décembre, gru, grudnia, grudzień, joulukuu, joulukuuta, prosince, prosinec, δεκ, δεκέμβριος, δεκεμβρίου, груд, грудень, грудня, дек, декабрь, декабря, декември, דצמבר, דצמ׳, ديسمبر, दिसंबर, दिस॰, ธ.ค, ธันวาคม
state_codes:
  United States: AK, AL, AR, AZ, CA, CO, CT, DC, DE, FL, GA, HI, IA, ID, IL, IN, KS, KY, LA, MA, MD, ME, MI, MN, MO, MS, MT, NC, ND, NE, NH, NJ, NM, NV, NY, OH, OK, OR, PA, RI, SC, SD, TN, TX, UT, VA, VT, WA, WI, WV, WY
states:
  United States: Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia, Florida, Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming
towns:
  Albania: Durrës, Elbasan, Vlorë
  Australia: Ballarat, Bendigo, Cairns, Central Coast, City of Port Phillip, Darwin, Geelong, Hobart, Logan City, Mandurah, Sunshine Coast, Toowoomba, Townsville, Wollongong
  Austria: Donaustadt, Favoriten, Floridsdorf, Graz, Innsbruck, Klagenfurt am Wörthersee, Linz, Ottakring, Salzburg, Simmering
  Belarus: Baranovichi, Barysaw, Bobruysk, Brest, Hrodna, Lida, Mahilyow, Mazyr, Orsha, Pinsk, Vitebsk
  Belgium: Anderlecht, Brugge, Charleroi, Gent, Leuven, Liège, Namur, Schaerbeek
  Bosnia & Herzegovina: Banja Luka, Mostar, Tuzla, Zenica
  Bulgaria: Burgas, Plovdiv, Ruse, Stara Zagora, Varna
  Canada: Abbotsford, Ahuntsic-Cartierville, Ajax, Barrie, Brantford, Burlington, Burnaby, Chilliwack, Coquitlam, Dartmouth, Etobicoke, Gatineau, Gloucester, Greater Sudbury, Guelph, Halifax, Kamloops, Kelowna, Kitchener, La Cité-Limoilou, Langley, Laval, Le Plateau-Mont-Royal, Le Vieux-Longueuil, Lethbridge, Longueuil, Lévis, Markham, Mercier–Hochelaga-Maisonneuve, Milton, Nepean, Newton, Oakville, Orléans, Oshawa, Ottawa South, Red Deer, Regina, Richmond Hill, Rivière-des-Prairies–Pointe-aux-Trembles, Rosemont–La Petite-Patrie, Saanich, Saguenay, Saint-Louis-de-Terrebonne, Sainte-Foy, Saskatoon, Sherbrooke, St. Catharines, St. John's, Terrebonne, Thunder Bay, Trois-Rivières, Vaughan, Victoria, Ville-Marie, Villeray–Saint-Michel–Parc-Extension, Waterloo, Whalley, Whitby, Windsor
  Costa Rica: San José
  Croatia: Rijeka
  Cuba: Alamar, Almendares, Arroyo Naranjo, Balcón de la Lisa, Bayamo, Boyeros, Camagüey, Centro Habana, Cerro, Ciego de Ávila, Cienfuegos, Ciudad Camilo Cienfuegos, Diez de Octubre, Fontanar, Guanabacoa, Guantánamo, Holguín, Las Tunas, Mantilla, Marianao, Matanzas, Palma Soriano, Pinar del Río, Plaza de la Revolución, San Miguel del Padrón, Sancti Spíritus, Santa Clara, Vedado
  Curaçao: Willemstad
  Cyprus: Limassol
  Czechia: Brno, Liberec, Ostrava, Pilsen
  Denmark: Aalborg, Odense, Århus
  Dominican Republic: Bella Vista, La Romana, La Vega, Puerto Plata, Punta Cana, Salvaleón de Higüey, San Cristóbal, San Francisco de Macorís, San Pedro de Macorís
  El Salvador: Apopa, Mejicanos, San Miguel, Santa Tecla, Soyapango
  Estonia: Lasnamäe
  Finland: East Helsinki, Espoo, Jyväskylä, Kuopio, Lahti, Oulu, Tampere, Turku, Vantaa
  France: Aix-en-Provence, Amiens, Angers, Argenteuil, Besançon, Bordeaux, Boulogne-Billancourt, Caen, Cergy-Pontoise, Clermont-Ferrand, Dijon, Grenoble, Le Havre, Le Mans, Lille, Limoges, Lyon 03, Marne La Vallée, Metz, Montpellier, Montreuil, Mulhouse, Nancy, Nantes, Nîmes, Paris 11 Popincourt, Paris 11e Arrondissement, Paris 12 Reuilly, Paris 12e Arrondissement, Paris 13 Gobelins, Paris 13e Arrondissement, Paris 14 Observatoire, Paris 15 Vaugirard, Paris 16 Passy, Paris 17 Batignolles-Monceau, Paris 18 Buttes-Montmartre, Paris 19 Buttes-Chaumont, Paris 20 Ménilmontant, Perpignan, Reims, Rennes, Rouen, Saint-Quentin-en-Yvelines, Saint-Étienne, Strasbourg, Toulon, Tours, Villeurbanne
  Germany: Aachen, Altona, Augsburg, Bergedorf, Bergisch Gladbach, Bielefeld, Bochum, Bonn, Bottrop, Braunschweig, Bremerhaven, Charlottenburg, Chemnitz, Darmstadt, Eimsbüttel, Erfurt, Erlangen, Freiburg, Friedrichshain, Fürth, Gelsenkirchen, Gera, Göttingen, Hagen, Halle (Saale), Hamburg-Mitte, Hamburg-Nord, Hamm, Harburg, Heidelberg, Heilbronn, Herne, Hildesheim, Ingolstadt, Jena, Karlsruhe, Kassel, Kiel, Koblenz, Krefeld, Kreuzberg, Leverkusen, Ludwigshafen am Rhein, Lübeck, Magdeburg, Mainz, Mannheim, Marienthal, Marzahn, Mitte, Moers, Mönchengladbach, Mülheim, Münster, Neue Neustadt, Neukölln, Neuss, Nippes, Oberhausen, Offenbach, Oldenburg, Osnabrück, Paderborn, Pforzheim, Porz am Rhein, Potsdam, Prenzlauer Berg, Recklinghausen, Regensburg, Remscheid, Reutlingen, Rodenkirchen, Rostock, Saarbrücken, Salzgitter, Schöneberg, Siegen, Solingen, Trier, Wandsbek, Wiesbaden, Wilmersdorf, Wolfsburg, Wuppertal, Würzburg
  Greece: Irákleion, Kallithéa, Lárisa, Peristéri, Piraeus, Pátra, Thessaloníki
  Guatemala: Chichicastenango, Chinautla, Chiquimula, Coatepeque, Cobán, Escuintla, Jalapa, Jutiapa, Mixco, Petapa, Puerto Barrios, Quetzaltenango, San Juan Sacatepéquez, Santa Lucía Cotzumalguapa, Totonicapán, Villa Canales
  Haiti: Arcahaie, Cap-Haïtien, Croix-des-Bouquets, Delmas, Dessalines, Jacmel, Les Cayes, Léogâne, Port-de-Paix, Pétionville, Saint-Marc, Tigwav
  Honduras: Catacamas, Choloma, Danlí, El Progreso, La Ceiba, Olanchito, Puerto Cortez, Siguatepeque, Tocoa
  Hungary: Budapest III. kerület, Budapest XI. kerület, Budapest XIII. kerület, Debrecen, Győr, Kecskemét, Miskolc, Nyíregyháza, Pécs, Szeged, Székesfehérvár, Zugló, Újpest
  Iceland: Reykjavík
  Ireland: Cork, Limerick, South Dublin
  Italy: Acilia-Castel Fusano-Ostia Antica, Arezzo, Bari, Bergamo, Bologna, Bolzano, Brescia, Cagliari, Catania, Circoiscrizione II, Circoiscrizione III, Circoiscrizione V, Circoiscrizione VI, Circoiscrizione VIII, Ferrara, Florence, Foggia, Forlì, Livorno, Messina, Mestre, Modena, Monza, Novara, Padua, Parma, Perugia, Pescara, Piacenza, Pisa, Prato, Quarto Oggiaro, Reggio Calabria, Reggio nell'Emilia, Rimini, Salerno, Siracusa, Taranto, Terni, Trento, Trieste, Udine, Verona, Vicenza
  Jamaica: Portmore, Spanish Town
  Kosovo: Mitrovicë, Prizren
  Lithuania: Kaunas, Klaipėda
  Mexico: Apatzingán, Azcapotzalco, Benito Juarez, Benito Juárez, Buenavista, Cabo San Lucas, Campeche, Celaya, Chalco, Chetumal, Chicoloapan, Chilpancingo, Cholula, Ciudad Acuña, Ciudad Apodaca, Ciudad Benito Juárez, Ciudad Delicias, Ciudad General Escobedo, Ciudad Guzmán, Ciudad Lázaro Cárdenas, Ciudad López Mateos, Ciudad Madero, Ciudad Obregón, Ciudad Valles, Ciudad Victoria, Ciudad de Villa de Álvarez, Ciudad del Carmen, Coacalco, Coatzacoalcos, Colima, Colonia Lindavista, Colonia del Valle, Comitán, Cuautitlán, Cuautla, Cuernavaca, Delegación Cuajimalpa de Morelos, Ensenada, Fresnillo, Gómez Palacio, Heroica Guaymas, Hidalgo del Parral, Huixquilucan, Iguala de la Independencia, Irapuato, Ixtapaluca, Iztacalco, Jiutepec, Los Mochis, Magdalena Contreras, Manzanillo, Mazatlán, Miguel Hidalgo, Minatitlán, Monclova, Navojoa, Nicolás Romero, Nogales, Nuevo Laredo, Oaxaca, Ojo de Agua, Orizaba, Pachuca de Soto, Piedras Negras, Playa del Carmen, Poza Rica de Hidalgo, Puerto Vallarta, Rosarito, Salamanca, San Cristóbal de las Casas, San José del Cabo, San Juan del Río, San Luis Río Colorado, San Martin Texmelucan de Labastida, San Miguel de Allende, San Nicolás de los Garza, San Pablo de las Salinas, San Pedro Garza García, Santa Catarina, Soledad de Graciano Sánchez, Tampico, Tapachula, Tehuacán, Tepexpan, Tepic, Texcoco de Mora, Teziutlan, Tláhuac, Toluca, Tonalá, Tulancingo, Tuxtepec, Uruapan, Venustiano Carranza, Veracruz, Villahermosa, Xalapa de Enríquez, Xico, Xochimilco, Yautepec, Zacatecas, Zamora de Hidalgo, Zumpango
  Moldova: Bender, Bălţi, Tiraspol
  Netherlands: '''s-Hertogenbosch, Almere Stad, Amersfoort, Apeldoorn, Arnhem, Breda, Dordrecht, Eindhoven, Enschede, Groningen, Haarlem, Hoofddorp, Leeuwarden, Leiden, Maastricht, Nijmegen, The Hague, Tilburg, Utrecht, Venlo, Zaanstad, Zoetermeer, Zwolle'
  New Zealand: Christchurch, Dunedin, Lower Hutt, Manukau City, North Shore, Tauranga
  Nicaragua: Chinandega, León, Masaya, Matagalpa
  Norway: Bergen, Drammen, Kristiansand, Stavanger, Trondheim
  Panama: Juan Díaz, San Miguelito
  Poland: Bemowo, Białołeka, Białystok, Bielany, Bielsko-Biala, Bydgoszcz, Bytom, Chorzów, Częstochowa, Dąbrowa Górnicza, Elbląg, Gdańsk, Gdynia, Gliwice, Gorzów Wielkopolski, Kalisz, Katowice, Kielce, Koszalin, Legnica, Lublin, Mokotów, Olsztyn, Opole, Praga Południe, Płock, Radom, Ruda Śląska, Rybnik, Rzeszów, Sosnowiec, Szczecin, Targówek, Tarnów, Toruń, Tychy, Ursynów, Wałbrzych, Wola, Włocławek, Zabrze, Zielona Góra
  Portugal: Amadora, Braga, Coimbra, Funchal, Leiria, Porto, Queluz, Setúbal, Viseu
  Puerto Rico: Bayamón, Carolina, Ponce
  Romania: Arad, Bacău, Baia Mare, Braşov, Brăila, Buzău, Cluj-Napoca, Constanţa, Craiova, Galaţi, Iaşi, Oradea, Piatra Neamţ, Piteşti, Ploieşti, Satu Mare, Sector 1, Sector 2, Sector 3, Sector 4, Sector 5, Sector 6, Sibiu, Timişoara, Târgu Mureş
  Russia: Abakan, Achinsk, Admiralteisky, Akademicheskoe, Al’met’yevsk, Angarsk, Arkhangel’sk, Armavir, Artëm, Arzamas, Balakovo, Balashikha, Bataysk, Belgorod, Berezniki, Bibirevo, Biryulëvo, Biysk, Blagoveshchensk, Bogorodskoye, Brateyevo, Bratsk, Bryansk, Centralniy, Cheboksary, Cherepovets, Cherkessk, Chertanovo Yuzhnoye, Cherëmushki, Chita, Derbent, Dimitrovgrad, Dzerzhinsk, Elektrostal’, Elista, Engels, Glazov, Gol’yanovo, Grozny, Ivanovo, Ivanovskoye, Izmaylovo, Kaliningrad, Kaluga, Kamensk-Ural’skiy, Kamyshin, Kansk, Khanty-Mansiysk, Khasavyurt, Khimki, Khoroshëvo-Mnevniki, Kiselëvsk, Kislovodsk, Kolomna, Kolpino, Komsomolsk-on-Amur, Korolev, Kostroma, Kovrov, Krasnogvargeisky, Kuntsevo, Kurgan, Kursk, Kuz’minki, Kyzyl, Leninsk-Kuznetsky, Lyubertsy, Lyublino, Magnitogorsk, Mar’ino, Maykop, Mezhdurechensk, Miass, Murmansk, Murom, Mytishchi, Nakhodka, Nalchik, Nazran, Neftekamsk, Nefteyugansk, Nevinnomyssk, Nizhnekamsk, Nizhnevartovsk, Nizhny Tagil, Noginsk, Norilsk, Novo-Peredelkino, Novocheboksarsk, Novocherkassk, Novokuybyshevsk, Novomoskovsk, Novorossiysk, Novotroitsk, Novyye Cherëmushki, Novyye Kuz’minki, Noyabrsk, Obninsk, Ochakovo-Matveyevskoye, Odintsovo, Oktyabrsky, Orekhovo-Borisovo, Orekhovo-Borisovo Severnoye, Orekhovo-Zuyevo, Orsk, Orël, Pervouralsk, Petrogradka, Petropavlovsk-Kamchatsky, Petrozavodsk, Podolsk, Presnenskiy, Prokop’yevsk, Pskov, Pushkino, Pyatigorsk, Ramenki, Rubtsovsk, Ryazanskiy, Rybinsk, Salavat, Saransk, Sergiyev Posad, Serpukhov, Severnyy, Severodvinsk, Seversk, Shakhty, Shchukino, Shchyolkovo, Smolensk, Sochi, Solikamsk, Solntsevo, Staryy Oskol, Stavropol, Sterlitamak, Strogino, Surgut, Syktyvkar, Syzran, Taganrog, Taganskiy, Tambov, Tekstil’shchiki, Tobolsk, Troparëvo, Tsaritsyno, Tula, Tver, Tyoply Stan, Ukhta, Ulan-Ude, Ussuriysk, Ust’-Ilimsk, Vasyl'evsky Ostrov, Velikiy Novgorod, Velikiye Luki, Veshnyaki, Vladikavkaz, Vladimir, Volgodonsk, Vologda, Volzhsky, Vykhino-Zhulebino, Yakutsk, Yasenevo, Yelets, Yoshkar-Ola, Yuzhno-Sakhalinsk, Zelenograd, Zheleznodorozhnyy, Zhulebino, Zlatoust, Zyablikovo, Zyuzino
  Serbia: Kragujevac, Novi Sad, Subotica, Zemun, Čačak
  Slovakia: Košice, Petržalka
  Spain: A Coruña, Albacete, Alcalá de Henares, Alcobendas, Alcorcón, Algeciras, Alicante, Almería, Arganzuela, Badajoz, Badalona, Barakaldo, Bilbao, Burgos, Cadiz, Carabanchel, Cartagena, Castelló de la Plana, Chamartín, Chamberí, Ciudad Lineal, Ciutat Vella, Delicias, Donostia / San Sebastián, Dos Hermanas, Eixample, Elche, Fuencarral, Fuencarral-El Pardo, Fuenlabrada, Gasteiz / Vitoria, Getafe, Gijón, Girona, Granada, Gràcia, Horta-Guinardó, Hortaleza, Huelva, Jaén, Jerez de la Frontera, L'Hospitalet de Llobregat, La Laguna, Las Palmas de Gran Canaria, Latina, Leganés, Lleida, Logroño, Madrid Centro, Marbella, Mataró, Moncloa-Aravaca, Moratalaz, Murcia, Móstoles, Nou Barris, Orihuela, Ourense, Oviedo, Palma, Pamplona, Parla, Puente de Vallecas, Retiro, Reus, Sabadell, San Blas-Canillejas, Sant Andreu, Sant Martí, Santa Coloma de Gramenet, Santa Cruz de Tenerife, Santander, Sants-Montjuïc, Sarrià-Sant Gervasi, Tarragona, Telde, Terrassa, Tetuán de las Victorias, Torrejón de Ardoz, Usera, Valladolid, Vigo, Villaverde
  Sweden: Helsingborg, Jönköping, Linköping, Malmö, Sollentuna, Södermalm, Umeå, Uppsala, Västerås, Örebro
  Switzerland: Basel, Geneva, Lausanne, Winterthur, Zürich
  Ukraine: Alchevsk, Avtozavodskyi, Berdyansk, Bila Tserkva, Bohuniya, Borshchahivka, Brovary, Cheremushky, Cherkasy, Chernihiv, Chernivtsi, Chumakivskyi, Darnytsya, Desna, Desnyanskyi, Dniprovskyi, Fortechnyi, Hirnytskyi, Horlivka, Ivano-Frankivsk, Kalmiuskyi, Kalynivskyi, Kamyanske, Kerch, Khmelnytskyi, Kindrativskyi, Korolyov, Kovpakivskyi, Kramatorsk, Kremenchuk, Kropyvnytskyi, Kyivskyi, Livoberezhnyi, Luhansk, Lutsk, Makiyivka, Mariupol, Melitopol, Mykilska Borshchahivka, Mykolayiv, Nikopol, Novozavodskyi, Nyzhnodniprovsk, Obolon, Oleksandrivskyi, Oleksiyivka, Pavlohrad, Pechersk, Poltava, Pozniaky, Pravyi Bereh, Rayon KTZ, Rivne, Rutchenkivskyi, Saltivka, Shevchenkivskyi, Shevchenko, Simferopol, Skhidni Kvartaly, Slovyansk, Smolyanskyi, Sumy, Sykhiv, Ternopil, Tsentralno-Miskyi, Tsentralnyi, Uzhhorod, Verhunskyi, Vilkhivskyi, Vinnytsya, Vyhurivshchyna-Troyeshchyna, Yevpatoriya, Zarichnyi, Zhytomyr
  United Kingdom: Aberdeen, Archway, Basildon, Basingstoke, Becontree, Bedford, Belfast, Bexley, Birkenhead, Blackburn, Blackpool, Bolton, Bournemouth, Bradford, Brent, Brighton, Bristol, Burnley, Burton upon Trent, Cambridge, Cardiff, Chelmsford, Cheltenham, Chesterfield, City of Westminster, Colchester, Coventry, Crawley, Croydon, Dagenham, Derby, Doncaster, Dudley, Dundee, Eastbourne, Enfield Town, Exeter, Gillingham, Harrow, High Wycombe, Huddersfield, Ilford, Ipswich, Islington, Kingston upon Hull, Leicester, Liverpool, Luton, Maidstone, Mansfield, Mendip, Middlesbrough, Milton Keynes, Newcastle under Lyme, Newcastle upon Tyne, Newport, Northampton, Norwich, Nottingham, Oldham, Oxford, Peterborough, Plymouth, Poole, Portsmouth, Preston, Rotherham, Saint Peters, Salford, Slough, Solihull, Southampton, Southend-on-Sea, St Helens, Stockport, Stoke-on-Trent, Sunderland, Sutton, Sutton Coldfield, Swansea, Swindon, Telford, Tottenham, Wakefield, Walsall, Walthamstow, Warrington, Watford, West Bromwich, Wigan, Woking, Wolverhampton, Worthing, York
  United States: Abilene, Akron, Albany, Alhambra, Allentown, Amarillo, Amherst, Anaheim, Anchorage, Ann Arbor, Antioch, Arlington, Arvada, Astoria, Aurora, Bakersfield, Baton Rouge, Beaumont, Bellevue, Berkeley, Billings, Boise, Borough Park, Boulder, Brandon, Bridgeport, Broken Arrow, Brownsville, Buffalo, Burbank, Bushwick, Cape Coral, Carlsbad, Carrollton, Cary, Cedar Rapids, Centennial, Chandler, Charleston, Chattanooga, Chesapeake, Chico, Chinatown, Chula Vista, Cincinnati, Clarksville, Clearwater, Cleveland, Clovis, College Station, Colorado Springs, Columbia, Concord, Coral Springs, Corona, Corpus Christi, Costa Mesa, Cypress, Daly City, Davenport, Davie, Dayton, Deer Valley, Denton, Des Moines, Downey, Durham, East Chattanooga, East Flatbush, East Hampton, East Harlem, East Independence, East Los Angeles, East New York, Edison, El Cajon, El Monte, Elgin, Elizabeth, Elk Grove, Elmhurst, Escondido, Eugene, Evansville, Everett, Fairfield, Fargo, Fayetteville, Fontana, Fort Collins, Fort Lauderdale, Fort Wayne, Fremont, Frisco, Fullerton, Gainesville, Garden Grove, Garland, Gilbert, Glendale, Grand Prairie, Grand Rapids, Gravesend, Greeley, Green Bay, Greensboro, Gresham, Hampton, Harlem, Hartford, Hayward, Henderson, Hialeah, High Point, Hillsboro, Hollywood, Honolulu, Huntington Beach, Huntsville, Inglewood, Irvine, Irving, Jackson, Jersey City, Joliet, Kansas City, Kent, Killeen, Knoxville, Koreatown, Lafayette, Lakeland, Lakewood, Lancaster, Lansing, Laredo, Las Cruces, Lewisville, Lexington, Lexington-Fayette, Lincoln, Little Rock, Long Beach, Lowell, Lubbock, Madison, Maryvale, McAllen, McKinney, Meads, Mesa, Mesquite, Metairie, Metairie Terrace, Miami, Miami Gardens, Midland, Minneapolis, Miramar, Modesto, Montgomery, Moreno Valley, Murfreesboro, Murrieta, Naperville, New Bedford, New Haven, New Orleans, Newark, Newport News, Norfolk, Norman, North Charleston, North Las Vegas, North Peoria, North Stamford, Norwalk, Oakland, Oceanside, Odessa, Olathe, Omaha, Ontario, Orlando, Overland Park, Oxnard, Palm Bay, Palmdale, Pasadena, Paterson, Pearland, Pembroke Pines, Peoria, Pittsburgh, Plano, Pomona, Pompano Beach, Port Saint Lucie, Providence, Provo, Pueblo, Raleigh, Rancho Cucamonga, Reno, Renton, Rialto, Richardson, Richmond, Riverside, Roanoke, Rochester, Rockford, Roseville, Round Rock, Saint Paul, Salem, Salinas, Salt Lake City, San Bernardino, San Mateo, Sandy Springs, Santa Ana, Santa Clarita, Santa Maria, Santa Rosa, Savannah, Scottsdale, Sheepshead Bay, Shreveport, Simi Valley, Sioux Falls, South Bend, South Fulton, Spokane, Spring Valley, Springfield, St. Louis, St. Petersburg, Stamford, Staten Island, Sterling Heights, Stockton, Sunnyvale, Sunrise Manor, Sunset Park, Syracuse, Tacoma, Tallahassee, Tampa, Temecula, Tempe, Tempe Junction, Thornton, Thousand Oaks, Toledo, Topeka, Torrance, Tri-Cities, Tulsa, Tuscaloosa, Tyler, Universal City, Upper West Side, Vallejo, Van Nuys, Victorville, Virginia Beach, Visalia, Vista, Waco, Warren, Washington Heights, Waterbury, West Covina, West Jordan, West Palm Beach, West Raleigh, West Valley City, Westminster, Wichita, Wichita Falls, Wilmington, Winston-Salem, Worcester, Yonkers
