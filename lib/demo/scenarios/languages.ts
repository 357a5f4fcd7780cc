import type { Ticket } from "@/examples/support-agent/shop";
import type { Dealer } from "../dealer";
import type { Exchange, Move, Scenario } from "../script";
import { openOrder } from "./discounts";
import { details, discount, findIds, ticket, track } from "./moves";

type Language = {
  where(number: number, name: string): string[];
  onItsWay(city: string, days: number | null): string;
  code(code: string, order: number): string;
  newTotal(total: number): string;
  giveBack(name: string): string;
  ticketOpened(id: string): string;
  weight(name: string): string;
  weighs(name: string, weight: string, price: number): string;
  goodbye: Exchange;
};

const comma = (amount: number): string => amount.toFixed(2).replace(".", ",");

const LANGUAGES: Language[] = [
  {
    where: (n, name) => [
      `Hallo, wo bleibt mein Paket? Sendungsnummer ${n}.`,
      `Wann kommt meine Bestellung (${name})? Die Nummer ist ${n}.`,
    ],
    onItsWay: (city, days) =>
      `Ihr Paket ist unterwegs und wurde zuletzt in ${city} gescannt. Es sollte in **${days} Tagen** ankommen.`,
    code: (code, order) => `Ich habe den Gutschein ${code} vergessen. Geht das noch für Bestellung ${order}?`,
    newTotal: (total) => `Erledigt, der Gutschein ist eingelöst. Ihr neuer Gesamtbetrag: **${comma(total)} €**.`,
    giveBack: (name) => `Ich möchte den Artikel ${name} zurückschicken, er ist unbenutzt.`,
    ticketOpened: (id) =>
      `Die Rückgabe ist innerhalb von 30 Tagen kostenlos. Ich habe Ticket **${id}** angelegt; unser Team meldet sich binnen 24 Stunden.`,
    weight: (name) => `Wie schwer ist das Modell ${name}?`,
    weighs: (name, weight, price) => `Das Modell ${name} wiegt **${weight}** und kostet ${price} €.`,
    goodbye: { user: "Super, danke!", reply: "Gern geschehen. Viel Spaß draußen!" },
  },
  {
    where: (n, name) => [
      `Buenas, ¿dónde está mi paquete? El número es ${n}.`,
      `Sigo esperando mi pedido de ${name}. Seguimiento: ${n}.`,
    ],
    onItsWay: (city, days) =>
      `Tu paquete está en camino y se escaneó por última vez en ${city}. Debería llegar en **${days} días**.`,
    code: (code, order) => `¿Podéis aplicar el código ${code} al pedido ${order}?`,
    newTotal: (total) => `Listo, el código está aplicado. El nuevo total es de **${comma(total)} €**.`,
    giveBack: (name) => `Quiero devolver el modelo ${name}, está sin estrenar.`,
    ticketOpened: (id) =>
      `La devolución es gratuita durante 30 días. He abierto el caso **${id}** y el equipo te escribirá en 24 horas.`,
    weight: (name) => `¿Cuánto pesa el modelo ${name}?`,
    weighs: (name, weight, price) => `El modelo ${name} pesa **${weight}** y cuesta ${price} €.`,
    goodbye: { user: "Perfecto, gracias.", reply: "De nada. ¡Buena ruta!" },
  },
  {
    where: (n, name) => [
      `Bonjour, où en est mon colis ${n} ?`,
      `Je n'ai toujours pas reçu ma commande (${name}), suivi ${n}.`,
    ],
    onItsWay: (city, days) =>
      `Votre colis est en route, dernier scan à ${city}. Il devrait arriver dans **${days} jours**.`,
    code: (code, order) => `J'ai oublié le code promo ${code} sur la commande ${order}, pouvez-vous l'ajouter ?`,
    newTotal: (total) => `C'est fait, le code est appliqué. Votre nouveau total est de **${comma(total)} €**.`,
    giveBack: (name) => `Comment retourner le modèle ${name} ? Il n'a jamais servi.`,
    ticketOpened: (id) =>
      `Le retour est gratuit pendant 30 jours. J'ai ouvert le dossier **${id}** ; l'équipe vous écrira sous 24 heures.`,
    weight: (name) => `Quel est le poids du modèle ${name} ?`,
    weighs: (name, weight, price) => `Le modèle ${name} pèse **${weight}** et coûte ${price} €.`,
    goodbye: { user: "Merci beaucoup !", reply: "Avec plaisir. Bonne randonnée !" },
  },
  {
    where: (n, name) => [`荷物はいつ届きますか？追跡番号は${n}です。`, `${name}がまだ届きません。番号は${n}です。`],
    onItsWay: (city, days) =>
      `お荷物は配送中で、最後に${city}でスキャンされました。あと**${days}日**ほどで到着する予定です。`,
    code: (code, order) => `注文${order}にクーポン${code}を使えますか？`,
    newTotal: (total) => `クーポンを適用しました。新しい合計金額は**${total}ユーロ**です。`,
    giveBack: (name) => `${name}を返品したいです。未使用です。`,
    ticketOpened: (id) =>
      `お届けから30日以内の返品は無料です。受付番号は**${id}**です。24時間以内に担当者からご連絡します。`,
    weight: (name) => `${name}の重さを教えてください。`,
    weighs: (name, weight, price) => `${name}の重さは**${weight}**、価格は${price}ユーロです。`,
    goodbye: { user: "ありがとうございます。", reply: "どういたしまして。よい旅を！" },
  },
];

/** The text beside a call is English, so it is left out. */
const silently = (...moves: Move[]): Move[] => moves.map(({ thinking, calls }) => ({ thinking, calls }));

const REQUESTS: ((deal: Dealer, say: Language) => Exchange)[] = [
  (deal, say) => {
    const { product, parcel } = deal.order(["in_transit"]);
    return {
      user: deal.random.pick(say.where(parcel.tracking_number, product.name)),
      moves: silently(track(parcel.tracking_number)),
      reply: say.onItsWay(parcel.last_scan.city, parcel.days_to_delivery),
    };
  },
  (deal, say) => {
    const [{ id }, code] = openOrder(deal);
    const reply: Exchange["reply"] = (_, [result = ""]) => say.newTotal(JSON.parse(result).new_total);
    return { user: say.code(code, id), moves: silently(discount(id, code)), reply };
  },
  (deal, say) => ({
    user: say.giveBack(deal.product().name),
    moves: silently(ticket("return")),
    reply: (_, [result = ""]) => say.ticketOpened((JSON.parse(result) as Ticket).ticket_id),
  }),
  (deal, say) => {
    const product = deal.product();
    const reply = say.weighs(product.name, product.specs.weight ?? "", product.price);
    return { user: say.weight(product.name), moves: silently(findIds(product), details(product.id)), reply };
  },
];

/** A whole conversation in German, Spanish, French or Japanese. */
export const inAnotherLanguage: Scenario = (deal) => {
  const language = deal.one("language", LANGUAGES);
  const request = (): Exchange => deal.one(`request ${language.goodbye.user}`, REQUESTS)(deal, language);
  const exchanges = deal.random.chance(0.3) ? [request(), request()] : [request()];
  return deal.random.chance(0.5) ? [...exchanges, language.goodbye] : exchanges;
};
