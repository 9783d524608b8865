// The part of dom.js that checked files use.

export type Child = Node | string | false | null | undefined | Child[];
export type Attributes = Record<string, string | number | boolean | null | ((event: Event) => unknown)>;

export function h(selector: "input", attributes: Attributes): HTMLInputElement;
export function h(selector: string, first?: Attributes | Child, ...children: Child[]): HTMLElement;
export function fill<Parent extends ParentNode>(element: Parent, ...children: Child[]): Parent;
export function define(name: string, element: CustomElementConstructor): void;
export function card(title: string | null, ...children: Child[]): HTMLElement;
export function note(...children: Child[]): HTMLElement;
export function chip(text: string, tone?: "plain" | "accent" | "warm"): HTMLElement;
export function button(text: string, onclick: () => unknown, tone?: "plain" | "primary" | "danger"): HTMLButtonElement;
export function field(label: string, control: HTMLElement): HTMLElement;
export function checkbox(label: string, attributes: Attributes): HTMLElement;
export function entityLink(entityId: string | null, text: string): HTMLElement | string;
export function select(name: string, options: [string, string][], chosen?: string): HTMLSelectElement;
