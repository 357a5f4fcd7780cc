/** What Tarn Outfitters sells. The shop and its products are made up. Prices are in euros. */

export type Product = {
  id: string;
  name: string;
  category: string;
  price: number;
  rating: number;
  stock: number;
  specs: Record<string, string>;
};

type Row = [id: string, name: string, price: number, rating: number, stock: number, ...specs: string[]];

function shelf(category: string, specNames: string[], rows: Row[]): Product[] {
  return rows.map(([id, name, price, rating, stock, ...values]) => {
    const specs = Object.fromEntries(specNames.map((spec, index) => [spec, values[index] ?? ""]));
    return { id, name, category, price, rating, stock, specs };
  });
}

export const PRODUCTS: Product[] = [
  ...shelf(
    "tents",
    ["weight", "sleeps", "seasons", "packed size"],
    [
      ["TN-101", "Alder 2", 189, 4.4, 23, "2.3 kg", "2", "3", "46 × 17 cm"],
      ["TN-102", "Skerry UL", 379, 4.7, 6, "1.1 kg", "2", "3", "38 × 12 cm"],
      ["TN-103", "Bothy 4", 299, 4.5, 0, "5.4 kg", "4", "4", "60 × 24 cm"],
    ],
  ),
  ...shelf(
    "sleeping bags",
    ["weight", "comfort rating", "fill", "care"],
    [
      ["SB-201", "Dormouse 300", 149, 4.3, 31, "780 g", "4 °C", "duck down", "machine wash at 30 °C"],
      ["SB-202", "Dormouse 700", 269, 4.8, 9, "1.2 kg", "-8 °C", "goose down", "hand wash"],
      ["SB-203", "Meadow Lite", 69, 4.1, 54, "1.1 kg", "9 °C", "synthetic", "machine wash at 40 °C"],
    ],
  ),
  ...shelf(
    "backpacks",
    ["weight", "volume", "back length", "rain cover"],
    [
      ["BP-301", "Drover 28", 89, 4.6, 40, "850 g", "28 L", "46 cm", "included"],
      ["BP-302", "Drover 45", 139, 4.5, 17, "1.3 kg", "45 L", "43–53 cm", "included"],
      ["BP-303", "Longhaul 65", 209, 4.2, 4, "2.1 kg", "65 L", "45–58 cm", "sold separately"],
    ],
  ),
  ...shelf(
    "jackets",
    ["weight", "waterproofing", "fit", "care"],
    [
      ["JK-401", "Mizzle Shell", 119, 4.2, 28, "310 g", "10,000 mm", "regular", "machine wash at 30 °C"],
      ["JK-402", "Squall Pro", 289, 4.7, 11, "440 g", "28,000 mm", "roomy", "machine wash at 40 °C"],
      ["JK-403", "Ember Down", 179, 4.6, 0, "360 g", "showerproof only", "slim", "hand wash"],
    ],
  ),
  ...shelf(
    "boots",
    ["weight", "upper", "fit", "sizes"],
    [
      ["BT-501", "Scree Mid", 149, 4.4, 35, "980 g", "suede and mesh", "true to size", "EU 36–47"],
      ["BT-502", "Corrie High", 219, 4.8, 13, "1.5 kg", "full-grain leather", "half a size small", "EU 38–48"],
      ["BT-503", "Towpath Low", 99, 4.0, 46, "720 g", "recycled mesh", "wide", "EU 35–46"],
    ],
  ),
  ...shelf(
    "stoves",
    ["weight", "fuel", "boil time", "igniter"],
    [
      ["ST-601", "Wren Micro", 39, 4.5, 72, "68 g", "screw-on gas", "3.5 min a litre", "none"],
      ["ST-602", "Brew Kit", 109, 4.7, 19, "390 g", "screw-on gas", "2.5 min a litre", "built in"],
      ["ST-603", "Galley Twin", 129, 4.3, 8, "3.8 kg", "propane", "5 min a litre", "built in"],
    ],
  ),
  ...shelf(
    "headlamps",
    ["weight", "brightness", "battery life", "charging"],
    [
      ["HL-701", "Glowworm 200", 25, 4.1, 90, "54 g", "200 lumens", "40 hours", "3 AAA batteries"],
      ["HL-702", "Nightjar 450", 49, 4.6, 37, "82 g", "450 lumens", "18 hours", "USB-C"],
      ["HL-703", "Nightjar 900", 89, 4.4, 0, "135 g", "900 lumens", "9 hours", "USB-C"],
    ],
  ),
];
