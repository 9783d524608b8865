// What the commands of the Rules view answer.

/** A rule as flat data. The names are those of the action permear.add_rule. */
export type Fields = Record<string, string | number | boolean | string[] | undefined>;
export type Options = [value: string, label: string][];

export interface ListedRule {
  id: string;
  kind: string;
  tells: string | null;
  /** Null if the form has no place for it. */
  fields: Fields | null;
}

/** An entity's state or, with a name, one of its attributes. */
export interface Aspect {
  attribute: string | null;
  now: string;
  unit: string | null;
  has_numbers: boolean;
  /** Names the words for on and off, if it has those. */
  verb: string | null;
  states: string[];
  /** It may also be in others than these. */
  is_open: boolean;
}

export interface Subject {
  /** For a group, one member that stands for the rest. */
  entity_id: string | null;
  aspects: Aspect[];
  count: number;
  names: string[];
}

export interface Groups {
  kinds: [domain: string, deviceClass: string | null][];
}
