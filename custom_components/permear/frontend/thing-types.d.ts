// What api/panel/things.py sends.

export interface Entity {
  entity_id: string;
  name: string;
  role: string | null;
  role_name: string | null;
  /** Pairs of a role that it can be given and the role's name. */
  roles: [string, string][];
  takes_labels: boolean;
  role_rule_id?: string | null;
}

export interface Limit {
  expectation: string;
  /** In minutes if it is a length, and else in `unit`. */
  value: number | null;
  is_a_length: boolean;
  unit: string | null;
  rule_id: string | null;
}

export interface Part extends Entity {
  basis: string | null;
  label: string | null;
  promises: { text: string; is_learning: boolean; expectation: string | null }[];
  being_timed: string[];
  limits: Limit[];
  /** It is null where there is no programme to finish. */
  finished_rule_ids: string[] | null;
}

export interface Thing {
  name: string;
  area: string | null;
  parts: Part[];
}

export interface Questions {
  roles: (Entity & { area: string | null })[];
  more_roles: number;
  finished: { name: string; entity_id: string }[];
  care: { rule_id: string | null; is_offered: boolean };
}
