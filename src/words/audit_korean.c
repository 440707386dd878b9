#include "words/audit.h"

const AuditWords audit_korean = {
    .language = "ko",
    .title = "충돌 실험 결과",
    .file_count = "파일 {1}개",
    .passed = "통과",
    .failed = "실패",
    .all_hold = "자료로 할 수 있는 모든 검사를 통과했습니다(기준: {1}).",
    .some_fail = "충돌 {3}번 중 {2}번이 검사를 통과하지 못했습니다(기준: {1}).",
    .within = "{1}% 이내",
    .own_limits = "측정값의 표준 오차의 {1}배 이내",
    .exact_limits = "반올림 오차 이내",
    .collisions = "충돌 횟수",
    .worst_drift = "최대 운동량 오차",
    .mean_lost = "평균 운동 에너지 손실",
    .mean_restitution = "평균 반발 계수 e",
    .footer = "carom {1}에서 질량과 운동 자료만으로 검사했습니다.",
    .advise_signs = "<b>{1}</b>: {3}의 부호가 (−)라면 운동량 오차는 {2}입니다. 속력에 방향을 "
                    "나타내는 부호를 붙이세요. 왼쪽은 (−)입니다.",
    .advise_flip = "<b>{1}</b>: 센서 하나가 반대쪽을 향했다면 운동량 오차는 {2}입니다. 그렇다면 "
                   "--flip {3} 옵션을 붙여 다시 검사하세요.",
    .advise_unflip = "<b>{1}</b>: --flip {3} 옵션을 빼면 운동량 오차는 {2}입니다.",
    .advise_masses = "<b>{1}</b>: 두 질량을 서로 바꾸면 운동량 오차는 {2}입니다. 질량의 순서를 "
                     "확인하세요.",

    .measured = "측정한 것",
    .fit_note = "색칠한 구간에서 물체마다 등가속도 운동의 추세선을 구해 충돌 순간의 속도를 "
                "얻었습니다. 손으로 밀 때나 접촉하는 동안의 흐린 점은 쓰지 않았습니다. ± 뒤의 값은 "
                "표준 오차입니다.",
    .first_plotted = "처음 {1}번의 충돌만 그렸습니다.",
    .time = "시간",
    .position = "위치",
    .velocity = "속도",
    .force = "힘",
    .fitted = "추세선",
    .window = "추세선을 구한 구간",
    .body = "물체",
    .mass = "질량",
    .velocity_before = "충돌 전 속도",
    .velocity_after = "충돌 후 속도",
    .impulse_note = "그래프 아래의 넓이(충격량)는 {1} N·s이고, 운동량의 변화량은 {2} kg·m/s입니다.",

    .momentum_chart = "충돌 전후의 운동량",
    .momentum_before = "충돌 전 운동량",
    .momentum_after = "충돌 후 운동량",
    .conserved = "충돌 후 = 충돌 전",
    .momentum_note = "운동량의 합이 보존된 충돌은 점선 위에 놓입니다.",
    .bars_note = "오차 막대는 표준 오차이며, 표시보다 작을 수 있습니다.",
    .two_points_note = "충돌마다 x 성분과 y 성분, 두 개의 점이 있습니다.",
    .energy_chart = "에너지 손실과 반발 계수",
    .energy_lost = "운동 에너지 손실",
    .restitution = "반발 계수 e",
    .most_lost = "가능한 최대 손실 1 − e²",
    .energy_note =
        "e는 멀어지는 속력을 가까워지는 속력으로 나눈 값으로, 탄성 충돌에서 1이고 한 "
        "덩어리가 되면 0입니다. 두 물체의 질량 중심이 움직이면 손실은 최대보다 작습니다.",
    .each_collision = "충돌별 결과",
    .collision = "충돌",
    .line = "{1}행",
    .change = "변화율",
    .drift = "운동량 오차",
    .pass = "통과",
    .fail = "실패",
    .table_note = "변화율은 충돌 전 운동량에 대한 비율입니다. 검사에 쓰는 운동량 오차는 같은 "
                  "차이를 (질량 × 속력)의 합으로 나눈 것이어서, 두 운동량이 거의 상쇄될 때에도 "
                  "부풀려지지 않습니다.",
    .and_more = "그 밖에 {1}번을 더 검사했으며, 그래프와 표에는 넣지 않았습니다.",
    .checks = {"운동량", "에너지", "각운동량", "충격량의 방향", "반발 계수", "접촉", "겹침",
               "연속성", "충격량"},

    .replay_title = "측정한 충돌",
    .replay_of = "{1}의 {2}행에 있는 충돌을 질량, 충돌 전 속도, 반발 계수로 재현합니다.",
    .measured_after = "{1}의 충돌 후 속도 측정값: {2}",
};
