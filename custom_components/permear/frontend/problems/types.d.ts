// What api/panel/problems.py and board.py send.

export type Urgency = "critical" | "urgent" | "normal" | "low";

export interface Problem {
  id: string;
  urgency: Urgency;
  state: "open" | "told" | "taken" | "snoozed";
  text: string;
  /** Who has it, or until when it is snoozed. */
  status: string | null;
  entity_id: string | null;
  is_doubted: boolean;
  /** Those that the user could mark "Not a hazard". */
  sensors: { entity_id: string; name: string }[];
  buttons: { button: string; label: string }[];
}

export interface Listed {
  items: Problem[];
  total: number;
}

/** It has only `sight` while PERMEAR cannot say what is wrong. */
export interface Board {
  sight: string;
  watched?: number;
  notes?: string[];
  problems?: Listed;
  low?: Listed;
  words?: Words;
}

/** The section `problems` of panel.json. */
export interface Words {
  [key: string]: string | Words;
}

export interface Answer {
  text: string | null;
  can_undo: boolean;
}

export type Say = (key: string, values?: Record<string, string | number>) => string;
