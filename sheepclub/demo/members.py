"""The demo's sixty members. All are invented, and named after breeds of sheep."""

ORGANISER = "Maud Herdwick"
# They come every week, and play online too. The figure is each one's skill.
REGULARS = {
    ORGANISER: 2,
    "Tom Romney": 1,
    "Priya Texel": 3,
    "Ingrid Gotland": 2,
    "Kofi Dorper": 2,
    "Lucía Merino": 3,
    "Ewan Cheviot": 0,
    "Noor Awassi": 1,
    "Hana Soay": 0,
    "Émile Lacaune": 1,
    "Bryn Lleyn": 0,
    "Marie-Christine Berrichon du Cher de la Charmoise-Ouessant": 3,
    "Maximiliane Schwarzbraunesbergschaf-Coburgerfuchsschaf": 2,
    "Bartholomew Greyface-Dartmoor Whitefaced-Woodland III": 1,
}
OTHERS = (
    *("Ada Ryeland", "Aiko Corriedale", "Al Jacob", "Amara Damara", "Anders Spælsau"),
    *("Asha Deccani", "Bea Portland", "Bo Hu", "Carlos Churra", "Chiara Bergamasca"),
    *("Ciarán Galway", "Dafydd Beulah", "Dara Karakul", "Eleni Chios", "Farid Sardi"),
    *("Femke Zwartbles", "Gwen Kerry Hill", "Hamish Boreray", "Imogen Southdown", "Inês Campaniça"),
    *("Isla Hebridean", "Jan Drenthe", "Jo Lonk", "Juno Manx Loaghtan", "Katya Romanov"),
    *("Lars Gute", "Leila Barbarine", "Łucja Wrzosówka", "Mateo Manchega", "Mere Perendale"),
    *("Nils Roslag", "Odile Solognote", "Omar Najdi", "Pia Skudde", "Quentin Rambouillet"),
    *("Rosa Swaledale", "Sam Suffolk", "Sam Shropshire", "Tariq Balkhi", "Zsófia Racka"),
    "Guadalupe Inmaculada Ojalada de la Rasa Aragonesa y Segureña",
    "Wilhelmina Bluefaced-Leicester of Castlemilk Moorit",
)
WITHOUT_LOGIN = ("Walter Wensleydale", "Dot Shetland", "Ned Teeswater", "Peg Clun Forest")
NEIGHBOURS = ("Hugo Vendéen", "Signe Dala", "Osric Badger-Face Torddu", "Yara Barki")
TEAMS = ("Rams", "Ewes", "Fleeces of the Upper Valley and Fells", "Bellwethers")
SCHOOLS = ("Fold Lane School", "St Dip’s", "Shearwater Academy")
# The youngest first.
PUPILS = (
    *("Milo Masham", "Zara Zackel", "Theo Tunis", "Nia Norfolk", "Finn Faroe", "Lila Lincoln"),
    *("Arjun Arapawa", "Cleo Cotswold", "Otto Orkney", "Mina Montadale", "Hal Hampshire"),
    "Wren Wiltshire-Horn of the Long Meadow",
)
