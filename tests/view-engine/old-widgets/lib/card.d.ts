export declare class Card {
    person: { name: string };
    clicks: number;
}
